/* Text, which is UTF-8 everywhere in the project. The host's locale has no effect on any of this.
 */
#ifndef PLATFORM_TEXT_H
#define PLATFORM_TEXT_H

#include <filterscope/error.h>

typedef enum os_encoding { OS_UTF8, OS_UTF16_LE, OS_UTF16_BE } os_encoding;

/* Converts `size` bytes from one encoding to another. A byte order mark is converted as any other
 * character is. The caller frees `*result`, which is followed by a zero byte that `*result_size`
 * does not count. Bytes that are not valid in `from` are FSC_ERROR_IO. */
fsc_status os_text_convert(const void *bytes, size_t size, os_encoding from, os_encoding to,
                           char **result, size_t *result_size, fsc_error *error);

/* Reads the first character of `text`, which ends with a zero byte. Returns its length in bytes,
 * or 0 if the bytes are not UTF-8. */
int os_utf8_read(const char *text, uint32_t *character);
/* Moves `offset` back to the start of the character that it is in, so that text can be cut there.
 */
size_t os_utf8_boundary(const char *text, size_t offset);

/* As strcmp and strncmp, but ASCII's capital letters count as small ones. */
int os_compare_ignoring_case(const char *first, const char *second);
int os_compare_start_ignoring_case(const char *first, const char *second, size_t length);

/* Whether a character can break a line or drive a terminal: C0, DEL and C1. */
bool os_is_control(uint32_t character);
/* Puts one '?' for each control character, and for each byte that is not UTF-8. */
void os_text_make_printable(char *text);

#endif
