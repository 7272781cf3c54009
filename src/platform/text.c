#include "platform/text.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_CHARACTER = 4, LAST_CHARACTER = 0x10FFFF };

fsc_status os_text_convert(const void *bytes, size_t size, os_encoding from, os_encoding to,
                           char **result, size_t *result_size, fsc_error *error)
{
    static const char *const names[] = {
        [OS_UTF8] = "UTF-8", [OS_UTF16_LE] = "UTF-16LE", [OS_UTF16_BE] = "UTF-16BE"};
    iconv_t converter = iconv_open(names[to], names[from]);
    if (converter == (iconv_t)-1) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "this system cannot convert %s to %s",
                        names[from], names[to]);
    }
    size_t room = 2 * size; /* ASCII to UTF-16 grows the most */
    char *converted = malloc(room + 1);
    char *input = (char *)bytes;
    char *output = converted;
    fsc_status status = FSC_OK;
    if (!converted) {
        status = fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for text");
    } else if (iconv(converter, &input, &size, &output, &room) == (size_t)-1) {
        free(converted);
        status = fsc_fail(error, FSC_ERROR_IO, "its %s is cut short or damaged", names[from]);
    } else {
        *output = '\0';
        *result = converted;
        *result_size = (size_t)(output - converted);
    }
    iconv_close(converter);
    return status;
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

int os_utf8_read(const char *text, uint32_t *character)
{
    /* By length. A smaller character has a shorter form, and must use it. */
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t first = (uint8_t)text[0];
    *character = first;
    if (first < 0x80) {
        return 1;
    }
    if (first < 0xC0 || first >= 0xF8) {
        return 0;
    }
    const int length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    uint32_t value = first & 0x7FU >> length;
    for (int index = 1; index < length; index++) {
        if (!is_continuation(text[index])) {
            return 0;
        }
        value = value << 6 | ((uint8_t)text[index] & 0x3FU);
    }
    *character = value;
    const bool surrogate = value >= 0xD800 && value < 0xE000;
    return value >= smallest[length] && value <= LAST_CHARACTER && !surrogate ? length : 0;
}

size_t os_utf8_boundary(const char *text, size_t offset)
{
    for (int step = 1; step < LONGEST_CHARACTER && offset > 0 && is_continuation(text[offset]);
         step++) {
        offset--;
    }
    return offset;
}

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

int os_compare_ignoring_case(const char *first, const char *second)
{
    return os_compare_start_ignoring_case(first, second, SIZE_MAX);
}

int os_compare_start_ignoring_case(const char *first, const char *second, size_t length)
{
    for (size_t index = 0; index < length; index++) {
        int order = lower(first[index]) - lower(second[index]);
        if (order != 0 || !first[index]) {
            return order;
        }
    }
    return 0;
}

bool os_is_control(uint32_t character)
{
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

void os_text_make_printable(char *text)
{
    char *output = text;
    while (*text) {
        uint32_t character;
        const size_t length = (size_t)os_utf8_read(text, &character);
        if (length == 0 || os_is_control(character)) {
            *output++ = '?';
        } else {
            memmove(output, text, length);
            output += length;
        }
        text += length ? length : 1;
    }
    *output = '\0';
}
