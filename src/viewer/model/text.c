#include "viewer/model/text.h"

#include "platform/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void text_append(char *text, size_t size, const char *format, ...)
{
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, size - length, format, arguments);
    va_end(arguments);
}

void text_append_time(char *text, size_t size, double milliseconds)
{
    int decimals = (milliseconds < 100) + (milliseconds < 10) + (milliseconds < 0.1);
    text_append(text, size, "%.*f ms", decimals, milliseconds);
}

void text_append_zoom(char *text, size_t size, double zoom)
{
    text_append(text, size, "%.*f%%", zoom < 0.1 ? 1 : 0, zoom * 100);
}

void text_make_printable(char *text)
{
    while (*text) {
        uint32_t character;
        int length = os_utf8_read(text, &character);
        if (length == 0 || os_is_control(character)) {
            *text++ = '?';
        } else {
            text += length;
        }
    }
}
