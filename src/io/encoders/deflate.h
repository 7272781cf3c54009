/* Deflate for PNG's filtered rows. Those of a photograph are noise with a narrow spread, in which
 * a general compressor spends most of its time looking for repeats that are not there. This one
 * looks only for runs and for grey pixels, and leaves the rest to Huffman codes. */
#ifndef IO_ENCODERS_DEFLATE_H
#define IO_ENCODERS_DEFLATE_H

#include "io/buffer.h"

enum { DEFLATE_MOST_BYTES = 1 << 18 };

typedef struct deflater deflater;

/* NULL if memory ran out. */
deflater *deflater_create(void);
void deflater_destroy(deflater *packer);

/* Appends a block of 1 to DEFLATE_MOST_BYTES bytes. The `last` one ends the stream. */
void deflater_write(deflater *packer, const uint8_t *bytes, size_t size, bool last, buffer *stream);

#endif
