#include "viewer/model/text.h"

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

int text_decode(const char *text, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    int length = 0;
    while (bytes[0] & (0x80 >> length)) {
        length++;
    }
    *character = bytes[0] & (0x7f >> length);
    if (length == 0) {
        return 1;
    }
    if (length == 1 || length > 4) {
        return 0;
    }
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        *character = *character << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = *character >= 0xd800 && *character <= 0xdfff;
    return *character < smallest[length] || *character > 0x10ffff || surrogate ? 0 : length;
}

void text_make_printable(char *text)
{
    while (*text) {
        uint32_t character;
        int length = text_decode(text, &character);
        if (length == 0 || character < 0x20 || (character >= 0x7f && character < 0xa0)) {
            *text++ = '?';
        } else {
            text += length;
        }
    }
}
