#include "io/encoders/encoding.h"

#include "io/common/pixels.h"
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

VECTORISED static void repeat_grey(const uint8_t *restrict row, size_t width,
                                   uint8_t *restrict packed)
{
    for (size_t x = 0; x < width; x++) {
        packed[3 * x] = packed[3 * x + 1] = packed[3 * x + 2] = row[x];
    }
}

static void put_bytes_on_white(const uint8_t *row, size_t width, uint8_t *packed)
{
    for (size_t x = 0; x < width; x++, row += 4) {
        for (int channel = 0; channel < 3; channel++) {
            *packed++ = (uint8_t)((row[channel] * row[3] + 255 * (255 - row[3]) + 127) / 255);
        }
    }
}

static void put_on_white(const encoding *job, const uint8_t *row, size_t channels, uint8_t *packed)
{
    fsc_format format = job->frame->format;
    fsc_sample sample = fsc_format_sample(format);
    double full = fsc_format_range(format, NULL).white;
    double white = fsc_format_range(format, &job->options.units).white;
    for (size_t x = 0; x < (size_t)job->frame->width; x++) {
        double alpha = pixels_get(row, sample, 4 * x + 3) / full;
        for (size_t channel = 0; channel < channels; channel++) {
            pixels_set(packed, sample, x * channels + channel,
                       pixels_get(row, sample, 4 * x + channel) * alpha + white * (1 - alpha));
        }
    }
}

/* Between opaque pixels of any two layouts. */
static void copy_channels(const encoding *job, const uint8_t *row, size_t channels, uint8_t *packed)
{
    fsc_sample sample = fsc_format_sample(job->frame->format);
    float full = fsc_format_range(job->frame->format, NULL).white;
    bool grey = pixels_are_grey(job->frame);
    for (size_t x = 0; x < (size_t)job->frame->width; x++) {
        for (size_t channel = 0; channel < channels; channel++) {
            pixels_set(packed, sample, x * channels + channel,
                       channel == 3 ? full : pixels_get(row, sample, grey ? x : 4 * x + channel));
        }
    }
}

int encoding_channels(const encoding *job)
{
    save_depth depth = job->options.depth;
    if (depth == SAVE_DEPTH_BILEVEL || (depth == SAVE_DEPTH_FRAME && pixels_are_grey(job->frame))) {
        return 1;
    }
    return job->frame->opaque ? 3 : 4;
}

size_t encoding_row_bytes(const encoding *job, int channels)
{
    return (size_t)job->frame->width * (size_t)channels *
           pixels_sample_bytes(fsc_format_sample(job->frame->format));
}

void encoding_pack_row(const encoding *job, int y, int channels, uint8_t *packed)
{
    const fsc_frame *frame = job->frame;
    const uint8_t *row = encoding_row(job, y);
    if (channels == (pixels_are_grey(frame) ? 1 : 4)) {
        memcpy(packed, row, encoding_row_bytes(job, channels));
    } else if (frame->format == FSC_FORMAT_RGBA8 && channels == 3) {
        (frame->opaque ? drop_alpha : put_bytes_on_white)(row, (size_t)frame->width, packed);
    } else if (!frame->opaque) {
        put_on_white(job, row, (size_t)channels, packed);
    } else if (frame->format == FSC_FORMAT_GREY8 && channels == 3) {
        repeat_grey(row, (size_t)frame->width, packed);
    } else {
        copy_channels(job, row, (size_t)channels, packed);
    }
}

void encoding_pack_big_endian(const encoding *job, int y, int channels, uint8_t *packed)
{
    encoding_pack_row(job, y, channels, packed);
    bool deep = fsc_format_sample(job->frame->format) == FSC_SAMPLE_U16;
    for (size_t offset = 0, end = deep ? encoding_row_bytes(job, channels) : 0; offset < end;
         offset += 2) {
        uint16_t sample;
        memcpy(&sample, packed + offset, sizeof sample);
        packed[offset] = (uint8_t)(sample >> 8);
        packed[offset + 1] = (uint8_t)sample;
    }
}

size_t encoding_bit_row_bytes(const encoding *job)
{
    return ((size_t)job->frame->width + 7) / 8;
}

void encoding_pack_bits(const encoding *job, int y, bool white_is_one, uint8_t *packed)
{
    const uint8_t *row = encoding_row(job, y);
    size_t step = fsc_format_pixel_bytes(job->frame->format);
    bool has_alpha = !job->frame->opaque;
    memset(packed, 0, encoding_bit_row_bytes(job));
    for (size_t x = 0; x < (size_t)job->frame->width; x++, row += step) {
        int darkness = (255 - row[0]) * (has_alpha ? row[3] : 255);
        bool white = 2 * darkness < 255 * 255;
        packed[x / 8] |= (uint8_t)((white == white_is_one) << (7 - x % 8));
    }
}

image_resolution encoding_whole_resolution(const encoding *job, double inches, double most)
{
    const image_resolution given = job->options.resolution;
    if (given.x <= 0 || given.y <= 0) {
        return (image_resolution){0};
    }
    double x = round(given.x * inches);
    double y = round(given.y * inches);
    if (given.absolute && fmin(x, y) >= 1 && fmax(x, y) <= most) {
        return (image_resolution){x, y, true};
    }
    bool whole =
        given.x == round(given.x) && given.y == round(given.y) && fmax(given.x, given.y) <= most;
    double scale = whole ? 1 : 10000 / fmax(given.x, given.y);
    return (image_resolution){fmax(round(given.x * scale), 1), fmax(round(given.y * scale), 1),
                              false};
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
    enum { LEAST_WRITE_BYTES = 1 << 14 };
    if (!job->output || job->file->size + part->size < LEAST_WRITE_BYTES) {
        buffer_append(job->file, part->bytes, part->size);
        return part->failed || job->file->failed ? encoding_out_of_memory(job) : FSC_OK;
    }
    fsc_status status = encoding_flush(job);
    return status == FSC_OK ? write_out(job, part) : status;
}

fsc_status encoding_out_of_memory(const encoding *job)
{
    return fsc_fail(job->error, FSC_ERROR_MEMORY, "out of memory");
}
