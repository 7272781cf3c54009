/* One page being encoded: what every encoder is given. */
#ifndef IO_ENCODERS_ENCODING_H
#define IO_ENCODERS_ENCODING_H

#include "io/common/buffer.h"
#include "io/common/notes.h"
#include "io/encoders/options.h"
#include "platform/files/output.h"

#include <filterscope/frame.h>

typedef struct encoding {
    const fsc_frame *frame; /* grey or RGBA in host memory, with samples that the format holds; its
                               `opaque` flag is exact */
    const char *format;     /* the encoder's, for one that writes several */
    save_options options;
    int page; /* from 1 */
    int page_count;
    void *state;       /* the encoder's own, kept from page to page */
    buffer *file;      /* the caller checks whether it failed, and flushes it after each page */
    os_output *output; /* where encoding_flush writes; NULL keeps the whole file in memory */
    bool write_failed; /* so `error` names the file already */
    notes *notes;      /* may be NULL */
    fsc_error *error;
} encoding;

/* `y` counts from the picture's top. */
const uint8_t *encoding_row(const encoding *job, int y);
/* 1, 3 or 4: what a format that holds any of them should write. */
int encoding_channels(const encoding *job);
/* The size of a row with that many channels. */
size_t encoding_row_bytes(const encoding *job, int channels);
/* Copies a row with 1, 3 or 4 samples a pixel, in this machine's byte order. Grey is repeated, one
 * channel of RGBA is its first, and without alpha any transparency is put on white. */
void encoding_pack_row(const encoding *job, int y, int channels, uint8_t *packed);
/* The same for integers, with the high byte of each first. */
void encoding_pack_big_endian(const encoding *job, int y, int channels, uint8_t *packed);
/* Packs the first channel of 8-bit samples, eight to a byte from the top bit. White is from 128. */
void encoding_pack_bits(const encoding *job, int y, bool white_is_one, uint8_t *packed);
size_t encoding_bit_row_bytes(const encoding *job);
/* The resolution in whole pixels a unit that is `inches` long, or a ratio if it has no unit or
 * would pass `most`. Zeros if it is unknown. */
image_resolution encoding_whole_resolution(const encoding *job, double inches, double most);

/* Writes out and empties `file`, if there is an output. */
fsc_status encoding_flush(encoding *job);
/* Appends a finished part of the file. Once there is enough to be worth a system call it goes
 * straight to any output, which saves the memory for a whole file. */
fsc_status encoding_write(encoding *job, const buffer *part);
fsc_status encoding_out_of_memory(const encoding *job);

fsc_status jpeg_file_encode(encoding *job);
fsc_status npy_encode(encoding *job);
fsc_status png_file_encode(encoding *job);
fsc_status pbm_encode(encoding *job);
fsc_status pgm_encode(encoding *job);
fsc_status pnm_encode(encoding *job);
fsc_status tiff_encode(encoding *job);
fsc_status webp_encode(encoding *job);
void tiff_encode_close(void *state);

/* Appends a PNG's IDAT chunks, through this build's library. */
fsc_status png_file_encode_pixels(encoding *job);

#endif
