/* From the rows that libtiff decodes to a frame's samples.
 *
 * libtiff's own conversion gives only 8 bits, multiplies colour by alpha, refuses floats, and tints
 * Lab and LogLuv. So it is left only YCbCr, and the rest is unpacked here. */
#ifndef IO_DECODERS_TIFF_TIFF_SAMPLES_H
#define IO_DECODERS_TIFF_TIFF_SAMPLES_H

#include "io/decoders/tiff/tiff_layout.h"

typedef struct tiff_unpacker {
    decoding *job;
    const tiff_layout *form;
    void *scratch; /* a row of one channel */
    uint16_t *lab; /* for a Lab file, the whole picture, until it is converted */
} tiff_unpacker;

/* Starts the result's frame. The caller ends the unpacker even after a failure. */
fsc_status tiff_unpacker_start(tiff_unpacker *work, uint32_t width, uint32_t height);
/* Unpacks the pixels that `run` places, from a row of one plane. */
void tiff_unpack_row(const tiff_unpacker *work, int plane, const uint8_t *row, sample_run run);
/* What needs all of the picture: Lab's conversion, and inverting one in which 0 is white. */
fsc_status tiff_unpacker_finish(const tiff_unpacker *work);
void tiff_unpacker_end(tiff_unpacker *work);

#endif
