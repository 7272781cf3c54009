/* Two parts of stb_image_write that its header does not declare, for a build without ISA-L. */
#ifndef IO_COMMON_STB_H
#define IO_COMMON_STB_H

#include <stddef.h>
#include <stdint.h>

/* It counts the bytes of a stream in an int, and doubles that count as the stream grows. */
enum { STB_MOST_COMPRESSED_BYTES = 900 << 20 };

uint32_t stb_crc32(const uint8_t *bytes, size_t size);
/* A zlib stream, which the caller frees, or NULL. */
uint8_t *stb_compress(const uint8_t *bytes, size_t size, size_t *packed_size);

#endif
