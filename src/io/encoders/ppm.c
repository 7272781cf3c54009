#include "io/encoders/encoding.h"

#include <stdio.h>

fsc_status ppm_encode(encoding *job)
{
    char header[32];
    int length =
        snprintf(header, sizeof header, "P6\n%d %d\n255\n", job->frame->width, job->frame->height);
    buffer_append(job->file, header, (size_t)length);
    size_t row_size = (size_t)job->frame->width * 3;
    uint8_t *rows = buffer_reserve(job->file, row_size * (size_t)job->frame->height);
    for (int y = 0; rows && y < job->frame->height; y++) {
        encoding_pack_row(job, y, 3, rows + row_size * (size_t)y);
        job->file->size += row_size;
    }
    return FSC_OK;
}
