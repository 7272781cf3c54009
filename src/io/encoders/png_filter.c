#include "io/encoders/png_filter.h"

#include "io/encoders/vectorised.h"

#include <stdlib.h>

/* Rows are kept after a margin of zeros, which stands for the pixel left of the first. */
enum { MARGIN = 4, PAETH = 4 };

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

static int count_channels(const encoding *job)
{
    return job->frame->opaque ? 3 : 4;
}

size_t png_filtered_row_bytes(const encoding *job)
{
    return 1 + (size_t)job->frame->width * (size_t)count_channels(job);
}

bool png_filter_rows(const encoding *job, int top, int bottom, uint8_t *filtered)
{
    int channels = count_channels(job);
    size_t size = png_filtered_row_bytes(job) - 1;
    uint8_t *scratch = calloc(2, MARGIN + size);
    if (!scratch) {
        return false;
    }
    uint8_t *rows[] = {scratch + MARGIN, scratch + MARGIN + size + MARGIN}; /* even and odd */
    if (top > 0) {
        encoding_pack_row(job, top - 1, channels, rows[1 - top % 2]);
    }
    for (int y = top; y < bottom; y++, filtered += size) {
        encoding_pack_row(job, y, channels, rows[y % 2]);
        *filtered++ = PAETH;
        filter_row(rows[y % 2], rows[1 - y % 2], (ptrdiff_t)size, channels, filtered);
    }
    free(scratch);
    return true;
}
