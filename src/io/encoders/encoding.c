#include "io/encoders/encoding.h"

#include "io/encoders/vectorised.h"

#include <string.h>

const uint8_t *encoding_row(const encoding *job, int y)
{
    const fsc_frame *frame = job->frame;
    int row = frame->origin == FSC_ORIGIN_TOP ? y : frame->height - 1 - y;
    return (const uint8_t *)frame->pixels + (size_t)row * frame->stride;
}

VECTORISED static void drop_alpha(const uint8_t *restrict row, size_t width,
                                  uint8_t *restrict packed)
{
    for (size_t x = 0; x < width; x++) {
        packed[3 * x] = row[4 * x];
        packed[3 * x + 1] = row[4 * x + 1];
        packed[3 * x + 2] = row[4 * x + 2];
    }
}

static void put_on_white(const uint8_t *row, size_t width, uint8_t *packed)
{
    for (size_t x = 0; x < width; x++, row += 4) {
        for (int channel = 0; channel < 3; channel++) {
            *packed++ = (uint8_t)((row[channel] * row[3] + 255 * (255 - row[3]) + 127) / 255);
        }
    }
}

void encoding_pack_row(const encoding *job, int y, int channels, uint8_t *packed)
{
    size_t width = (size_t)job->frame->width;
    if (channels == 4) {
        memcpy(packed, encoding_row(job, y), width * 4);
    } else if (job->frame->opaque) {
        drop_alpha(encoding_row(job, y), width, packed);
    } else {
        put_on_white(encoding_row(job, y), width, packed);
    }
}

static fsc_status write_out(encoding *job, const buffer *part)
{
    if (part->failed) {
        return encoding_out_of_memory(job);
    }
    fsc_status status =
        job->output ? os_output_write(job->output, part->bytes, part->size, job->error) : FSC_OK;
    job->write_failed = status != FSC_OK;
    return status;
}

fsc_status encoding_flush(encoding *job)
{
    fsc_status status = write_out(job, job->file);
    job->file->size = job->output ? 0 : job->file->size;
    return status;
}

fsc_status encoding_write(encoding *job, const buffer *part)
{
    if (!job->output) {
        buffer_append(job->file, part->bytes, part->size);
    }
    fsc_status status = encoding_flush(job);
    return status == FSC_OK ? write_out(job, part) : status;
}

fsc_status encoding_out_of_memory(const encoding *job)
{
    return fsc_fail(job->error, FSC_ERROR_MEMORY, "out of memory");
}
