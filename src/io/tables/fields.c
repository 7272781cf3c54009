#include "io/tables/fields.h"

#include "platform/c_locale.h"
#include "platform/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NUMBER = 32 };

static void add_escape(buffer *text, const char *prefix, int digits, uint32_t code)
{
    char escape[LONGEST_NUMBER];
    const int length = snprintf(escape, sizeof escape, "%s%0*X", prefix, digits, (unsigned)code);
    buffer_append(text, escape, (size_t)length);
}

void field_add_csv_path(buffer *text, const char *path)
{
    /* Some spreadsheets also split at tabs and semicolons, or trim spaces. */
    const bool quoted = strpbrk(path, "\",;\t\r\n") != NULL;
    buffer_append(text, "\"", quoted);
    if (strspn(path, "=+-@\t\r\n ") > 0) {
        buffer_append(text, "./", 2);
    }
    while (*path) {
        uint32_t character;
        const int length = os_utf8_read(path, &character);
        if (length == 0 || (os_is_control(character) && !strchr("\t\r\n", *path))) {
            add_escape(text, "\\x", 2, (uint8_t)*path++);
        } else {
            buffer_append(text, "\"", character == '"');
            buffer_append(text, path, (size_t)length);
            path += length;
        }
    }
    buffer_append(text, "\"", quoted);
}

void field_add_json_string(buffer *text, const char *string)
{
    buffer_append(text, "\"", 1);
    while (*string) {
        uint32_t character;
        const int length = os_utf8_read(string, &character);
        if (length == 0) {
            add_escape(text, "\\\\x", 2, (uint8_t)*string);
        } else if (os_is_control(character)) {
            add_escape(text, "\\u", 4, character);
        } else {
            buffer_append(text, "\\", character == '"' || character == '\\');
            buffer_append(text, string, (size_t)length);
        }
        string += length > 0 ? length : 1;
    }
    buffer_append(text, "\"", 1);
}

/* Writes `digits` with a point before the last `decimals` of them, less any zeros at the end. This
 * is several times as fast as printf, which would take most of the time of a long table. */
static void add_decimal(buffer *text, int64_t digits, int decimals)
{
    uint64_t rest = digits < 0 ? -(uint64_t)digits : (uint64_t)digits;
    for (; decimals > 0 && rest % 10 == 0; decimals--) {
        rest /= 10;
    }
    char number[LONGEST_NUMBER];
    char *start = number + sizeof number;
    for (int place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
        if (place == decimals && decimals > 0) {
            *--start = '.';
        }
        *--start = (char)('0' + rest % 10);
    }
    if (digits < 0) {
        *--start = '-';
    }
    buffer_append(text, start, (size_t)(number + sizeof number - start));
}

void field_add_integer(buffer *text, int64_t value)
{
    add_decimal(text, value, 0);
}

static void add_with_exponent(buffer *text, double value, int significant)
{
    char number[LONGEST_NUMBER];
    os_locale *locale = os_locale_use_c();
    const int length = snprintf(number, sizeof number, "%.*g", significant, value);
    os_locale_restore(locale);
    buffer_append(text, number, (size_t)length);
}

static bool needs_exponent(double value)
{
    return value != 0 && (fabs(value) < 1e-4 || fabs(value) >= 1e15);
}

void field_add_double(buffer *text, double value)
{
    if (needs_exponent(value)) {
        add_with_exponent(text, value, DBL_DIG);
        return;
    }
    int decimals = 0;
    double scale = 1;
    for (; fabs(value * scale) < 1e14 && value * scale != rint(value * scale); decimals++) {
        scale *= 10;
    }
    add_decimal(text, llrint(value * scale), decimals);
}

void field_add_float(buffer *text, float value)
{
    const double exact = value;
    if (needs_exponent(exact)) {
        add_with_exponent(text, exact, FLT_DECIMAL_DIG);
        return;
    }
    int decimals = 0;
    double scale = 1;
    for (; (float)(rint(exact * scale) / scale) != value; decimals++) {
        scale *= 10;
    }
    add_decimal(text, llrint(exact * scale), decimals);
}
