#include "viewer/common/text.h"

#include "platform/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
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

void text_append_value(char *text, size_t size, double value, int figures)
{
    if (isnan(value)) {
        text_append(text, size, "NaN");
        return;
    }
    char number[32] = "";
    for (int tried = 1; tried <= figures; tried++) {
        const bool whole = fabs(value) >= pow(10, tried - 1) && fabs(value) < 1e7;
        snprintf(number, sizeof number, whole ? "%.*f" : "%.*g", whole ? 0 : tried, value + 0.0);
        if (strtof(number, NULL) == (float)value) {
            break;
        }
    }
    text_append(text, size, "%s", number);
}

fsc_status text_read_number(const char *text, double *value, fsc_error *error)
{
    char *end = NULL;
    *value = strtod(text, &end);
    if (end == text || end[strspn(end, " ")] != '\0' || !isfinite(*value)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "\"%s\" is not a number", text);
    }
    return FSC_OK;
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
