/* The encodings that editors save text in. */
#ifndef FSC_CHAIN_ENCODING_H
#define FSC_CHAIN_ENCODING_H

#include <filterscope/config.h>

typedef struct fsc_encoding {
    bool has_mark; /* a byte order mark */
    bool wide;     /* UTF-16; otherwise the bytes pass through as they are */
    bool big_endian;
} fsc_encoding;

/* Gives the text in UTF-8, with no mark. Encoding that again gives the same bytes. */
fsc_status fsc_encoding_decode(const uint8_t *bytes, size_t size, fsc_encoding *encoding,
                               fsc_text *text, fsc_error *error);
fsc_status fsc_encoding_encode(const fsc_text *text, fsc_encoding encoding, fsc_text *bytes,
                               fsc_error *error);

/* Reads one character of text that ends with a zero byte. Returns its length, or 0 if the bytes
 * are not UTF-8. */
int fsc_utf8_read(const char *text, uint32_t *character);
/* Returns how many of the two units the character takes. */
int fsc_utf16_units(uint32_t character, uint16_t units[2]);

static inline bool fsc_is_high_surrogate(uint32_t unit)
{
    return unit >= 0xD800 && unit < 0xDC00;
}

static inline bool fsc_is_low_surrogate(uint32_t unit)
{
    return unit >= 0xDC00 && unit < 0xE000;
}

#endif
