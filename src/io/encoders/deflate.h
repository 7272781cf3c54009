/* The zlib stream that holds a PNG's rows, made by ISA-L or, without it, by stb_image_write. */
#ifndef IO_ENCODERS_DEFLATE_H
#define IO_ENCODERS_DEFLATE_H

#include "io/common/buffer.h"

typedef struct deflater deflater;

/* NULL if memory ran out. */
deflater *deflater_create(void);
/* Takes NULL. */
void deflater_destroy(deflater *compressor);

/* Compresses up to a few megabytes more, and appends what is ready, which may be nothing. The
 * `last` call ends the stream. A failure marks `stream` as failed. */
void deflater_write(deflater *compressor, const uint8_t *bytes, size_t size, bool last,
                    buffer *stream);

#endif
