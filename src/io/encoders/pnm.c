/* Netpbm's binary formats: PBM (P4), PGM (P5) and PPM (P6). */
#include "io/common/pixels.h"
#include "io/encoders/encoding.h"

#include <stdio.h>
#include <stdlib.h>

enum { FLUSH_BYTES = 1 << 20 };

/* The header's maximum is the nominal range's white, if the format allows and no sample is past it.
 */
static int choose_maximum(const encoding *job)
{
    const fsc_frame *frame = job->frame;
    if (fsc_format_sample(frame->format) == FSC_SAMPLE_U8) {
        return UINT8_MAX;
    }
    fsc_range range = fsc_format_range(frame->format, &job->options.units);
    bool fits = range.black == 0 && range.white > UINT8_MAX && range.white < UINT16_MAX &&
                range.white == floorf(range.white);
    size_t channels = pixels_are_grey(frame) ? 1 : 4;
    for (int y = 0; fits && y < frame->height; y++) {
        const uint16_t *row = (const uint16_t *)encoding_row(job, y);
        for (size_t index = 0; index < channels * (size_t)frame->width; index++) {
            fits &= index % channels == 3 || (float)row[index] <= range.white;
        }
    }
    return fits ? (int)range.white : UINT16_MAX;
}

static fsc_status write_samples(encoding *job, int channels)
{
    char header[32];
    int length = snprintf(header, sizeof header, "P%d\n%d %d\n%d\n", channels == 1 ? 5 : 6,
                          job->frame->width, job->frame->height, choose_maximum(job));
    buffer_append(job->file, header, (size_t)length);
    size_t row_size = encoding_row_bytes(job, channels);
    uint8_t *row = malloc(row_size);
    if (!row) {
        return encoding_out_of_memory(job);
    }
    fsc_status status = FSC_OK;
    for (int y = 0; status == FSC_OK && y < job->frame->height; y++) {
        encoding_pack_big_endian(job, y, channels, row);
        buffer_append(job->file, row, row_size);
        status = job->file->size >= FLUSH_BYTES ? encoding_flush(job) : FSC_OK;
    }
    free(row);
    return status;
}

fsc_status pbm_encode(encoding *job)
{
    char header[32];
    int length =
        snprintf(header, sizeof header, "P4\n%d %d\n", job->frame->width, job->frame->height);
    buffer_append(job->file, header, (size_t)length);
    size_t row_size = encoding_bit_row_bytes(job);
    uint8_t *rows = buffer_reserve(job->file, row_size * (size_t)job->frame->height);
    for (int y = 0; rows && y < job->frame->height; y++) {
        encoding_pack_bits(job, y, false, rows + row_size * (size_t)y);
        job->file->size += row_size;
    }
    return FSC_OK;
}

fsc_status pgm_encode(encoding *job)
{
    return write_samples(job, 1);
}

/* Programs that read PPM also read the other two. */
fsc_status pnm_encode(encoding *job)
{
    if (job->options.depth == SAVE_DEPTH_BILEVEL) {
        return pbm_encode(job);
    }
    return write_samples(job, encoding_channels(job) == 1 ? 1 : 3);
}
