#include "io/common/buffer.h"

#include <stdlib.h>
#include <string.h>

uint8_t *buffer_reserve(buffer *data, size_t count)
{
    if (data->failed || count > SIZE_MAX / 4 - data->size) {
        data->failed = true;
        return NULL;
    }
    size_t needed = data->size + count;
    if (needed > data->capacity || !data->bytes) {
        size_t capacity = needed > data->capacity * 2 ? needed : data->capacity * 2;
        capacity = capacity < 64 ? 64 : capacity;
        uint8_t *bytes = realloc(data->bytes, capacity);
        if (!bytes) {
            data->failed = true;
            return NULL;
        }
        data->bytes = bytes;
        data->capacity = capacity;
    }
    return data->bytes + data->size;
}

void buffer_append(buffer *data, const void *bytes, size_t count)
{
    uint8_t *end = buffer_reserve(data, count);
    if (end && count > 0) {
        memcpy(end, bytes, count);
        data->size += count;
    }
}

void buffer_destroy(buffer *data)
{
    free(data->bytes);
    *data = (buffer){0};
}
