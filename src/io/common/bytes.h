/* Reads and writes little- and big-endian numbers in a file's bytes. Callers check the bounds. */
#ifndef IO_COMMON_BYTES_H
#define IO_COMMON_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline uint32_t bytes_little16(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t bytes_little32(const uint8_t *bytes)
{
    return bytes_little16(bytes) | bytes_little16(bytes + 2) << 16;
}

static inline uint32_t bytes_big16(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static inline uint32_t bytes_big32(const uint8_t *bytes)
{
    return bytes_big16(bytes) << 16 | bytes_big16(bytes + 2);
}

static inline void bytes_put_big32(uint8_t *bytes, uint32_t value)
{
    for (int index = 0; index < 4; index++) {
        bytes[index] = (uint8_t)(value >> (24 - 8 * index));
    }
}

/* Whether a literal, which may hold zero bytes, stands at `offset`. This one checks the bounds. */
#define BYTES_MATCH(bytes, size, offset, literal)                                                  \
    bytes_match(bytes, size, offset, "" literal, sizeof(literal) - 1)

static inline bool bytes_match(const uint8_t *bytes, size_t size, size_t offset, const char *text,
                               size_t length)
{
    return size >= offset + length && memcmp(bytes + offset, text, length) == 0;
}

/* Where a literal first stands, or NULL. */
#define BYTES_FIND(bytes, size, literal) bytes_find(bytes, size, "" literal, sizeof(literal) - 1)

static inline const uint8_t *bytes_find(const uint8_t *bytes, size_t size, const char *text,
                                        size_t length)
{
    const uint8_t *end = bytes + size;
    for (; (bytes = memchr(bytes, text[0], (size_t)(end - bytes))); bytes++) {
        if (bytes_match(bytes, (size_t)(end - bytes), 0, text, length)) {
            break;
        }
    }
    return bytes;
}

#endif
