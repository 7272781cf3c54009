/* The brands that an ISO media file, such as HEIC or MP4, starts with: the standards it follows. */
#ifndef IO_COMMON_BRANDS_H
#define IO_COMMON_BRANDS_H

#include "io/common/bytes.h"

/* `brand` has four letters. */
static inline bool brands_include(const uint8_t *bytes, size_t size, const char *brand)
{
    size_t end = BYTES_MATCH(bytes, size, 4, "ftyp") ? bytes_big32(bytes) : 0;
    for (size_t offset = 8; offset + 4 <= end && offset < 256; offset += 4) {
        if (bytes_match(bytes, size, offset, brand, 4)) {
            return true;
        }
    }
    return false;
}

#endif
