#include "io/modules/video/write/from_rgb.h"

#include "io/common/pixels.h"
#include "io/encoders/vectorised.h"
#include "io/modules/video/common/bands.h"
#include "io/modules/video/common/ycbcr.h"

#include <stdlib.h>

/* A stored level, as a sum of the picture's channels. */
typedef struct weights {
    float red, green, blue, offset;
    int32_t most;
} weights;

typedef struct conversion {
    const encoding *job;
    AVFrame *frame;
    const AVPixFmtDescriptor *format;
    weights components[3];
} conversion;

/* A row of the picture, with one more pixel at its end that repeats the last. */
typedef struct channel_rows {
    float *red, *green, *blue;
} channel_rows;

VECTORISED static void split_bytes(const uint32_t *pixels, size_t count, float *restrict red,
                                   float *restrict green, float *restrict blue)
{
    for (size_t x = 0; x < count; x++) {
        red[x] = (float)(int32_t)(pixels[x] & 0xFF);
        green[x] = (float)(int32_t)(pixels[x] >> 8 & 0xFF);
        blue[x] = (float)(int32_t)(pixels[x] >> 16 & 0xFF);
    }
}

VECTORISED static void split_samples(const void *pixels, bool deep, size_t step, size_t count,
                                     float *restrict channel)
{
    for (size_t x = 0; deep && x < count; x++) {
        channel[x] = ((const uint16_t *)pixels)[x * step];
    }
    for (size_t x = 0; !deep && x < count; x++) {
        channel[x] = ((const uint8_t *)pixels)[x * step];
    }
}

static void read_row(const encoding *job, int y, uint8_t *spare, channel_rows row)
{
    const fsc_frame *picture = job->frame;
    const size_t width = (size_t)picture->width;
    const size_t size = pixels_sample_bytes(fsc_format_sample(picture->format));
    const size_t step = pixels_are_grey(picture) ? 1 : picture->opaque ? 4 : 3;
    const uint8_t *pixels = step == 3 ? spare : encoding_row(job, y);
    float *channels[] = {row.red, row.green, row.blue};
    if (step == 3) {
        encoding_pack_row(job, y, 3, spare);
    }
    if (step == 4 && size == 1) {
        split_bytes((const uint32_t *)pixels, width, row.red, row.green, row.blue);
    }
    for (size_t channel = 0; channel < 3; channel++) {
        if (step != 4 || size != 1) {
            split_samples(pixels + (step > 1 ? channel * size : 0), size > 1, step, width,
                          channels[channel]);
        }
        channels[channel][width] = channels[channel][width - 1];
    }
}

VECTORISED static void weigh(weights by, channel_rows row, size_t count, void *restrict levels)
{
    for (size_t x = 0; x < count; x++) {
        const int32_t level = ycbcr_round(by.red * row.red[x] + by.green * row.green[x] +
                                              by.blue * row.blue[x] + by.offset,
                                          by.most);
        if (by.most == UINT8_MAX) {
            ((uint8_t *)levels)[x] = (uint8_t)level;
        } else {
            ((uint16_t *)levels)[x] = (uint16_t)level;
        }
    }
}

VECTORISED static void halve(const float *upper, const float *lower, size_t count,
                             float *restrict means)
{
    for (size_t x = 0; x < count; x++) {
        means[x] = ((upper[2 * x] + lower[2 * x]) + (upper[2 * x + 1] + lower[2 * x + 1])) / 4;
    }
}

static void write_row(const conversion *work, int component, int y, channel_rows row, size_t count,
                      uint8_t *spare)
{
    const AVComponentDescriptor *layout = &work->format->comp[component];
    uint8_t *start = work->frame->data[layout->plane] + layout->offset +
                     (ptrdiff_t)y * work->frame->linesize[layout->plane];
    const bool planar = work->format->flags & AV_PIX_FMT_FLAG_PLANAR;
    weigh(work->components[component], row, count, planar ? start : spare);
    for (size_t x = 0; !planar && x < count; x++) {
        start[x * (size_t)layout->step] = spare[x];
    }
}

static bool convert_band(const void *data, int top, int bottom)
{
    const conversion *work = data;
    const size_t width = (size_t)work->frame->width;
    const size_t length = width + 1;
    const bool halved = work->format->log2_chroma_h > 0;
    /* Two rows, their means, and room for a row of three 16-bit samples a pixel. */
    float *storage = malloc((3 * 3 + 2) * length * sizeof *storage);
    if (!storage) {
        return false;
    }
    channel_rows rows[3];
    for (size_t index = 0; index < 3; index++) {
        float *first = storage + 3 * index * length;
        rows[index] = (channel_rows){first, first + length, first + 2 * length};
    }
    uint8_t *spare = (uint8_t *)(storage + 9 * length);
    for (int y = top; y < bottom; y++) {
        const channel_rows row = rows[y % 2];
        read_row(work->job, y, spare, row);
        for (int component = 0; component < (halved ? 1 : 3); component++) {
            write_row(work, component, y, row, width, spare);
        }
        if (halved && (y % 2 == 1 || y + 1 == bottom)) {
            halve(rows[0].red, row.red, length / 2, rows[2].red);
            halve(rows[0].green, row.green, length / 2, rows[2].green);
            halve(rows[0].blue, row.blue, length / 2, rows[2].blue);
            write_row(work, 1, y / 2, rows[2], length / 2, spare);
            write_row(work, 2, y / 2, rows[2], length / 2, spare);
        }
    }
    free(storage);
    return true;
}

/* From shares of channels that run from 0 to 1, for a level that is `start` + `span` times that. */
static weights scale(const conversion *work, const float shares[3], float start, float span)
{
    const fsc_range range = fsc_format_range(work->job->frame->format, &work->job->options.units);
    const float gain = span / (range.white - range.black);
    return (weights){gain * shares[0], gain * shares[1], gain * shares[2],
                     start - gain * range.black * (shares[0] + shares[1] + shares[2]),
                     (1 << work->format->comp[0].depth) - 1};
}

bool from_rgb_convert(const encoding *job, AVFrame *frame)
{
    conversion work = {.job = job, .frame = frame, .format = av_pix_fmt_desc_get(frame->format)};
    ycbcr model;
    if (work.format->flags & AV_PIX_FMT_FLAG_RGB || !ycbcr_of_frame(frame, &model)) {
        const float white = (float)((1 << work.format->comp[0].depth) - 1);
        for (int channel = 0; channel < 3; channel++) {
            const float alone[3] = {channel == 0, channel == 1, channel == 2};
            work.components[channel] = scale(&work, alone, 0, white);
        }
    } else {
        const float luma[3] = {model.red, model.green, model.blue};
        const float cb[3] = {-model.red, -model.green, 1 - model.blue};
        const float cr[3] = {1 - model.red, -model.green, -model.blue};
        work.components[0] = scale(&work, luma, model.black, model.luma_span);
        work.components[1] = scale(&work, cb, model.neutral, model.chroma_span / 2 / cb[2]);
        work.components[2] = scale(&work, cr, model.neutral, model.chroma_span / 2 / cr[0]);
    }
    return bands_run(convert_band, &work, frame->width, frame->height);
}
