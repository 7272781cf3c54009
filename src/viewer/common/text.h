/* Short texts for people to read. */
#ifndef VIEWER_COMMON_TEXT_H
#define VIEWER_COMMON_TEXT_H

#include <filterscope/error.h>

/* Adds what fits to the text that is there. */
void text_append(char *text, size_t size, const char *format, ...) FSC_PRINTF(3, 4);
/* Adds a time with three figures or so, and its unit. */
void text_append_time(char *text, size_t size, double milliseconds);
void text_append_zoom(char *text, size_t size, double zoom);
/* Adds one of an image's values. It has at most `figures`, and no more than tell it from the next
 * float, but a number from there to ten million keeps all that come before its point. */
void text_append_value(char *text, size_t size, double value, int figures);
fsc_status text_read_number(const char *text, double *value, fsc_error *error);

/* Puts '?' for each byte of a control character, and each that is not UTF-8. */
void text_make_printable(char *text);

#endif
