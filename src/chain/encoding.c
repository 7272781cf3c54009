#include "chain/encoding.h"

#include <string.h>

#include "chain/builder.h"

enum { MARK = 0xFEFF, FIRST_PAIRED = 0x10000, LAST_CHARACTER = 0x10FFFF };

int fsc_utf8_read(const char *text, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, FIRST_PAIRED};
    const uint8_t *bytes = (const uint8_t *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    const int length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t value = bytes[0] & 0x7FU >> length;
    for (int index = 1; index < length; index++) {
        if ((bytes[index] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[index] & 0x3FU);
    }
    *character = value;
    const bool surrogate = fsc_is_high_surrogate(value) || fsc_is_low_surrogate(value);
    return value >= smallest[length] && value <= LAST_CHARACTER && !surrogate ? length : 0;
}

int fsc_utf16_units(uint32_t character, uint16_t units[2])
{
    if (character < FIRST_PAIRED) {
        units[0] = (uint16_t)character;
        return 1;
    }
    units[0] = (uint16_t)(0xD800 + ((character - FIRST_PAIRED) >> 10));
    units[1] = (uint16_t)(0xDC00 + (character & 0x3FF));
    return 2;
}

static void add_utf8(fsc_builder *text, uint32_t character)
{
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t length = 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    char bytes[4];
    for (size_t index = length - 1; index > 0; index--) {
        bytes[index] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (char)(leads[length] | character);
    fsc_builder_add_bytes(text, bytes, length);
}

static void add_utf16(fsc_builder *bytes, uint32_t character, bool big_endian)
{
    uint16_t units[2];
    const int count = fsc_utf16_units(character, units);
    for (int index = 0; index < count; index++) {
        char pair[2];
        pair[big_endian] = (char)(units[index] & 0xFF);
        pair[!big_endian] = (char)(units[index] >> 8);
        fsc_builder_add_bytes(bytes, pair, sizeof pair);
    }
}

static uint32_t unit_at(const uint8_t *bytes, bool big_endian)
{
    return bytes[big_endian] | (uint32_t)bytes[!big_endian] << 8;
}

/* A config starts with an ASCII character, so UTF-16 with no mark shows by its zero byte. */
static fsc_encoding detect(const uint8_t *bytes, size_t size)
{
    for (int big_endian = 0; size >= 2 && big_endian < 2; big_endian++) {
        const uint32_t unit = unit_at(bytes, big_endian);
        if (unit == MARK || (unit > 0 && unit < 0x80)) {
            return (fsc_encoding){.has_mark = unit == MARK, .wide = true, .big_endian = big_endian};
        }
    }
    return (fsc_encoding){.has_mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0};
}

static bool decode_wide(const uint8_t *bytes, size_t size, bool big_endian, fsc_builder *text)
{
    for (size_t at = 0; at + 1 < size; at += 2) {
        uint32_t character = unit_at(bytes + at, big_endian);
        const uint32_t next = at + 3 < size ? unit_at(bytes + at + 2, big_endian) : 0;
        if (fsc_is_high_surrogate(character) && fsc_is_low_surrogate(next)) {
            character = FIRST_PAIRED + ((character & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        } else if (fsc_is_high_surrogate(character) || fsc_is_low_surrogate(character)) {
            return false;
        }
        add_utf8(text, character);
    }
    return size % 2 == 0;
}

fsc_status fsc_encoding_decode(const uint8_t *bytes, size_t size, fsc_encoding *encoding,
                               fsc_text *text, fsc_error *error)
{
    *encoding = detect(bytes, size);
    const size_t start = !encoding->has_mark ? 0 : encoding->wide ? 2 : 3;
    fsc_builder decoded = {0};
    const char *fault = NULL;
    if (!encoding->wide) {
        fsc_builder_add_bytes(&decoded, size ? (const char *)bytes + start : "", size - start);
    } else if (!decode_wide(bytes + start, size - start, encoding->big_endian, &decoded)) {
        fault = "it starts as UTF-16, but is cut short or damaged";
    }
    if (decoded.bytes && strlen(decoded.bytes) != decoded.size) {
        fault = "it is not text in UTF-8 or UTF-16";
    }
    if (fault) {
        fsc_builder_destroy(&decoded);
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s", fault);
    }
    return fsc_builder_finish(&decoded, text, error);
}

fsc_status fsc_encoding_encode(const fsc_text *text, fsc_encoding encoding, fsc_text *bytes,
                               fsc_error *error)
{
    fsc_builder encoded = {0};
    if (!encoding.wide) {
        if (encoding.has_mark) {
            add_utf8(&encoded, MARK);
        }
        fsc_builder_add_bytes(&encoded, text->bytes, text->size);
        return fsc_builder_finish(&encoded, bytes, error);
    }
    if (encoding.has_mark) {
        add_utf16(&encoded, MARK, encoding.big_endian);
    }
    for (size_t at = 0; at < text->size;) {
        uint32_t character;
        const int length = fsc_utf8_read(text->bytes + at, &character);
        add_utf16(&encoded, character, encoding.big_endian);
        at += length > 0 ? (size_t)length : 1;
    }
    return fsc_builder_finish(&encoded, bytes, error);
}
