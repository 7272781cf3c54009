/* Short texts for people to read. */
#ifndef VIEWER_MODEL_TEXT_H
#define VIEWER_MODEL_TEXT_H

#include <filterscope/api.h>

/* Adds what fits to the text that is there. */
void text_append(char *text, size_t size, const char *format, ...) FSC_PRINTF(3, 4);
/* Adds a time with three figures or so, and its unit. */
void text_append_time(char *text, size_t size, double milliseconds);
void text_append_zoom(char *text, size_t size, double zoom);

/* The character at the start of UTF-8 `text`, and its length in bytes: 0 where it is invalid. */
int text_decode(const char *text, uint32_t *character);
/* Puts '?' for control characters and bytes that are not UTF-8, as a file's name may have. */
void text_make_printable(char *text);

#endif
