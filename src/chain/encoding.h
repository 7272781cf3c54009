/* A config's bytes as UTF-8 text, and that text as bytes in the file's own encoding again. */
#ifndef FSC_CHAIN_ENCODING_H
#define FSC_CHAIN_ENCODING_H

#include <filterscope/config.h>

#include "platform/text.h"

/* Gives the text in UTF-8, with its byte order mark if it has one. Bytes that are not UTF-16 pass
 * through unchecked, so that a comment in another encoding does no harm. */
fsc_status fsc_encoding_decode(const uint8_t *bytes, size_t size, os_encoding *encoding,
                               fsc_text *text, fsc_error *error);
/* Converts `text` in place. On failure it is destroyed. */
fsc_status fsc_encoding_encode(fsc_text *text, os_encoding encoding, fsc_error *error);

#endif
