#include "io/encoders/png_filter.h"

#include "io/encoders/vectorised.h"

#include <stdlib.h>

/* Rows are kept after a margin of zeros, which stands for the pixel left of the first. */
enum { MARGIN = 8, UNFILTERED = 0, PAETH = 4 };

static int16_t magnitude(int16_t value)
{
    return (int16_t)(value < 0 ? -value : value);
}

VECTORISED static void filter_row(const uint8_t *restrict row, const uint8_t *restrict above,
                                  ptrdiff_t size, ptrdiff_t step, uint8_t *restrict filtered)
{
    for (ptrdiff_t index = 0; index < size; index++) {
        uint8_t left = row[index - step];
        uint8_t up = above[index];
        uint8_t corner = above[index - step];
        int16_t left_miss = magnitude((int16_t)(up - corner));
        int16_t up_miss = magnitude((int16_t)(left - corner));
        int16_t corner_miss = magnitude((int16_t)(left + up - 2 * corner));
        uint8_t other = up_miss <= corner_miss ? up : corner;
        int16_t other_miss = (int16_t)(up_miss <= corner_miss ? up_miss : corner_miss);
        filtered[index] = (uint8_t)(row[index] - (left_miss <= other_miss ? left : other));
    }
}

int png_sample_bits(const encoding *job)
{
    if (job->options.depth == SAVE_DEPTH_BILEVEL) {
        return 1;
    }
    return fsc_format_sample(job->frame->format) == FSC_SAMPLE_U16 ? 16 : 8;
}

size_t png_filtered_row_bytes(const encoding *job)
{
    return 1 + (png_sample_bits(job) == 1 ? encoding_bit_row_bytes(job)
                                          : encoding_row_bytes(job, encoding_channels(job)));
}

static void pack_bilevel_rows(const encoding *job, int top, int bottom, uint8_t *filtered)
{
    for (int y = top; y < bottom; y++, filtered += png_filtered_row_bytes(job)) {
        filtered[0] = UNFILTERED;
        encoding_pack_bits(job, y, true, filtered + 1);
    }
}

bool png_filter_rows(const encoding *job, int top, int bottom, uint8_t *filtered)
{
    if (png_sample_bits(job) == 1) {
        pack_bilevel_rows(job, top, bottom, filtered);
        return true;
    }
    int channels = encoding_channels(job);
    size_t size = png_filtered_row_bytes(job) - 1;
    uint8_t *scratch = calloc(2, MARGIN + size);
    if (!scratch) {
        return false;
    }
    uint8_t *rows[] = {scratch + MARGIN, scratch + MARGIN + size + MARGIN}; /* even and odd */
    if (top > 0) {
        encoding_pack_big_endian(job, top - 1, channels, rows[1 - top % 2]);
    }
    for (int y = top; y < bottom; y++, filtered += size) {
        encoding_pack_big_endian(job, y, channels, rows[y % 2]);
        *filtered++ = PAETH;
        filter_row(rows[y % 2], rows[1 - y % 2], (ptrdiff_t)size,
                   channels * png_sample_bits(job) / 8, filtered);
    }
    free(scratch);
    return true;
}
