/* Formatting for messages that quote users' paths and names, which may be of any length. */
#ifndef PLATFORM_WORDING_MESSAGE_H
#define PLATFORM_WORDING_MESSAGE_H

#include <filterscope/api.h>

#include <stdarg.h>

/* As vsnprintf, but the result is one printable line of UTF-8, and its end is not what gives way
 * when it is too long: the longest arguments lose their middles to "...". So the cause survives
 * wherever it stands among the paths. `size` is at least 1. */
void os_format_message(char *message, size_t size, const char *format, va_list arguments)
    FSC_PRINTF(3, 0);

#endif
