/* The chunks that a PNG file is made of. */
#ifndef IO_COMMON_PNG_CHUNK_H
#define IO_COMMON_PNG_CHUNK_H

#include "io/common/buffer.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define PNG_SIGNATURE_BYTES 8

typedef struct png_chunk {
    const uint8_t *type; /* four letters, which the data follows */
    const uint8_t *data;
    size_t size;
} png_chunk;

/* Reads the chunk at `*offset` and steps over it. False if the file ends first. */
bool png_chunk_next(const uint8_t *bytes, size_t size, size_t *offset, png_chunk *chunk);
bool png_chunk_is(const png_chunk *chunk, const char *type);
/* The CRC that should follow its data. */
uint32_t png_chunk_checksum(const png_chunk *chunk);
bool png_chunk_is_intact(const png_chunk *chunk);

void png_chunk_copy(buffer *file, const png_chunk *chunk);
void png_chunk_write(buffer *file, const char *type, const void *data, size_t size);
/* To write a chunk in parts, append its data between these two. The first returns the second's
 * `start`. */
size_t png_chunk_begin(buffer *file, const char *type);
void png_chunk_end(buffer *file, size_t start);

#endif
