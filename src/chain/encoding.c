#include "chain/encoding.h"

#include <string.h>

#include "chain/builder.h"

/* A config starts with a byte order mark or with an ASCII character. */
static bool can_start_config(uint8_t high, uint8_t low)
{
    return (high == 0xFE && low == 0xFF) || (high == 0 && low > 0 && low < 0x80);
}

static os_encoding encoding_of(const uint8_t *bytes, size_t size)
{
    if (size >= 2 && can_start_config(bytes[1], bytes[0])) {
        return OS_UTF16_LE;
    }
    return size >= 2 && can_start_config(bytes[0], bytes[1]) ? OS_UTF16_BE : OS_UTF8;
}

fsc_status fsc_encoding_decode(const uint8_t *bytes, size_t size, os_encoding *encoding,
                               fsc_text *text, fsc_error *error)
{
    fsc_status status;
    *encoding = encoding_of(bytes, size);
    if (*encoding == OS_UTF8) {
        fsc_builder copy = {0};
        fsc_builder_add_bytes(&copy, size ? (const char *)bytes : "", size);
        status = fsc_builder_finish(&copy, text, error);
    } else {
        status = os_text_convert(bytes, size, *encoding, OS_UTF8, &text->bytes, &text->size, error);
    }
    if (status == FSC_OK && strlen(text->bytes) != text->size) {
        fsc_text_destroy(text);
        return fsc_fail(error, FSC_ERROR_CONFIG, "it is not text in UTF-8 or UTF-16");
    }
    return status == FSC_ERROR_IO ? FSC_ERROR_CONFIG : status;
}

fsc_status fsc_encoding_encode(fsc_text *text, os_encoding encoding, fsc_error *error)
{
    if (encoding == OS_UTF8) {
        return FSC_OK;
    }
    fsc_text utf8 = *text;
    *text = (fsc_text){0};
    const fsc_status status =
        os_text_convert(utf8.bytes, utf8.size, OS_UTF8, encoding, &text->bytes, &text->size, error);
    fsc_text_destroy(&utf8);
    return status;
}
