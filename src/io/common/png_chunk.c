#include "io/common/png_chunk.h"

#include "io/common/bytes.h"
#include "io/common/crc32.h"

enum { FRAMING_BYTES = 12 };

bool png_chunk_next(const uint8_t *bytes, size_t size, size_t *offset, png_chunk *chunk)
{
    if (size < *offset + FRAMING_BYTES) {
        return false;
    }
    const uint8_t *start = bytes + *offset;
    *chunk = (png_chunk){start + 4, start + 8, bytes_big32(start)};
    if (chunk->size > size - *offset - FRAMING_BYTES) {
        return false;
    }
    *offset += chunk->size + FRAMING_BYTES;
    return true;
}

bool png_chunk_is(const png_chunk *chunk, const char *type)
{
    return memcmp(chunk->type, type, 4) == 0;
}

uint32_t png_chunk_checksum(const png_chunk *chunk)
{
    return crc32_of(chunk->type, chunk->size + 4);
}

bool png_chunk_is_intact(const png_chunk *chunk)
{
    return png_chunk_checksum(chunk) == bytes_big32(chunk->data + chunk->size);
}

void png_chunk_copy(buffer *file, const png_chunk *chunk)
{
    buffer_append(file, chunk->type - 4, chunk->size + FRAMING_BYTES);
}

size_t png_chunk_begin(buffer *file, const char *type)
{
    size_t start = file->size;
    buffer_append(file, "\0\0\0\0", 4);
    buffer_append(file, type, 4);
    return start;
}

void png_chunk_end(buffer *file, size_t start)
{
    uint8_t *end = buffer_reserve(file, 4);
    if (end) {
        uint8_t *length = file->bytes + start;
        const png_chunk chunk = {length + 4, length + 8, file->size - start - 8};
        bytes_put_big32(length, (uint32_t)chunk.size);
        bytes_put_big32(end, png_chunk_checksum(&chunk));
        file->size += 4;
    }
}

void png_chunk_write(buffer *file, const char *type, const void *data, size_t size)
{
    size_t start = png_chunk_begin(file, type);
    buffer_append(file, data, size);
    png_chunk_end(file, start);
}
