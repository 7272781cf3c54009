/* A growable array of bytes. A zeroed buffer is empty. */
#ifndef IO_COMMON_BUFFER_H
#define IO_COMMON_BUFFER_H

#include <filterscope/api.h>

FSC_BEGIN_DECLARATIONS

typedef struct buffer {
    uint8_t *bytes; /* from malloc */
    size_t size;
    size_t capacity;
    bool failed; /* memory ran out; it stays set, so a run of appends needs one check */
} buffer;

/* Makes room for `count` bytes after `size`, and returns their address or NULL. */
uint8_t *buffer_reserve(buffer *data, size_t count);
void buffer_append(buffer *data, const void *bytes, size_t count);
void buffer_destroy(buffer *data);

FSC_END_DECLARATIONS
#endif
