/* Lets libtiff read from memory and write to it, and keeps its messages from being printed. */
#ifndef IO_COMMON_TIFF_STREAM_H
#define IO_COMMON_TIFF_STREAM_H

#include "io/common/buffer.h"

#include <tiffio.h>

/* Set either `bytes` and `size`, or `written`. A thread may have one open at a time. */
typedef struct tiff_stream {
    const uint8_t *bytes;
    size_t size;
    buffer *written;
    uint64_t offset;
    uint64_t furthest;     /* the end of what has been read */
    bool past_end;         /* something that the file points to is past its end */
    char first_error[200]; /* the first error, or warning of damaged pixels; empty if none */
} tiff_stream;

/* `mode` is TIFFOpen's. NULL on failure. */
TIFF *tiff_stream_open(tiff_stream *stream, const char *mode);
/* Takes NULL. */
void tiff_stream_close(TIFF *file);

#endif
