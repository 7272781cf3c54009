/* FFmpeg's own conversion differs from one processor to another, and cannot give 10-bit RGBA. This
 * one rounds once. A chroma sample is repeated over its pixels, and from_rgb.c takes their mean, so
 * a frame that no filter changed comes back as it was. */
#include "io/modules/video/read/to_rgb.h"

#include "io/encoders/vectorised.h"
#include "io/modules/video/common/bands.h"
#include "io/modules/video/common/ycbcr.h"

#include <stdlib.h>

enum { ALPHA = 3, CHANNELS = 4 };

typedef struct conversion {
    const AVFrame *stored;
    const AVPixFmtDescriptor *format;
    const fsc_frame *picture;
    int colours; /* 1 or 3 */
    bool has_alpha;
    bool is_ycbcr; /* or its luma alone */
    ycbcr model;
    int32_t white;
} conversion;

VECTORISED static void widen_bytes(const uint8_t *from, int count, uint16_t *restrict to)
{
    for (int x = 0; x < count; x++) {
        to[x] = from[x];
    }
}

VECTORISED static void repeat_twice(const uint16_t *from, int count, uint16_t *restrict to)
{
    for (size_t x = 0; x < (size_t)count; x++) {
        to[2 * x] = to[2 * x + 1] = from[x];
    }
}

/* The planes that decoders mostly give are read directly, and any other layout by FFmpeg. */
static void read_samples(const conversion *work, int component, int y, int count, uint16_t *row)
{
    const AVFrame *stored = work->stored;
    const AVComponentDescriptor *layout = &work->format->comp[component];
    const uint8_t *start =
        stored->data[layout->plane] + (ptrdiff_t)y * stored->linesize[layout->plane];
    const bool plain = work->format->flags & AV_PIX_FMT_FLAG_PLANAR && layout->shift == 0 &&
                       !(work->format->flags & AV_PIX_FMT_FLAG_BE);
    if (plain && layout->depth == 8 && layout->step == 1) {
        widen_bytes(start, count, row);
    } else if (plain && layout->depth > 8 && layout->step == 2) {
        memcpy(row, start, (size_t)count * sizeof *row);
    } else {
        av_read_image_line2(row, (const uint8_t **)stored->data, stored->linesize, work->format, 0,
                            y, component, count, 0, sizeof *row);
    }
}

static void read_chroma(const conversion *work, int component, int y, uint16_t *spare,
                        uint16_t *row)
{
    const int shift = work->format->log2_chroma_w;
    const int count = AV_CEIL_RSHIFT(work->stored->width, shift);
    read_samples(work, component, y >> work->format->log2_chroma_h, count, shift ? spare : row);
    if (shift == 1) {
        repeat_twice(spare, count, row);
    }
    for (int x = 0; shift > 1 && x < work->stored->width; x++) {
        row[x] = spare[x >> shift];
    }
}

static void rescale(uint16_t *row, int count, float black, float span, int32_t white)
{
    for (int x = 0; (black != 0 || span != (float)white) && x < count; x++) {
        row[x] = (uint16_t)ycbcr_round(((float)row[x] - black) * (float)white / span, white);
    }
}

/* Reads a component that has a sample for each pixel, as levels from 0 to `white`. */
static void read_levels(const conversion *work, int component, int y, int32_t white, uint16_t *row)
{
    const int width = work->stored->width;
    read_samples(work, component, y, width, row);
    rescale(row, width, 0, (float)((1 << work->format->comp[component].depth) - 1), white);
}

static void read_palette(const conversion *work, int y, uint16_t *const rows[CHANNELS])
{
    const uint8_t *indices = work->stored->data[0] + (ptrdiff_t)y * work->stored->linesize[0];
    for (int x = 0; x < work->stored->width; x++) {
        const uint32_t argb = ((const uint32_t *)work->stored->data[1])[indices[x]];
        for (int channel = 0; channel < CHANNELS; channel++) {
            rows[channel][x] = argb >> (channel == ALPHA ? 24 : 16 - 8 * channel) & 0xFF;
        }
    }
}

/* The factors that take stored levels to the picture's. */
typedef struct matrix {
    float black, neutral;
    float luma, red_from_cr, green_from_cb, green_from_cr, blue_from_cb;
    int32_t white;
} matrix;

static matrix matrix_of(const conversion *work)
{
    const ycbcr *model = &work->model;
    const float chroma = 2 * (float)work->white / model->chroma_span;
    const float red = chroma * (1 - model->red);
    const float blue = chroma * (1 - model->blue);
    return (matrix){model->black,
                    model->neutral,
                    (float)work->white / model->luma_span,
                    red,
                    -blue * model->blue / model->green,
                    -red * model->red / model->green,
                    blue,
                    work->white};
}

static inline void apply_matrix(const matrix *by, float y, float cb, float cr, uint32_t rgb[3])
{
    const float luma = (y - by->black) * by->luma;
    cb -= by->neutral;
    cr -= by->neutral;
    rgb[0] = (uint32_t)ycbcr_round(luma + by->red_from_cr * cr, by->white);
    rgb[1] =
        (uint32_t)ycbcr_round(luma + by->green_from_cb * cb + by->green_from_cr * cr, by->white);
    rgb[2] = (uint32_t)ycbcr_round(luma + by->blue_from_cb * cb, by->white);
}

/* Pixels are stored as little-endian words, which the compiler can make many of at once. */
VECTORISED static void store_ycbcr(matrix by, uint16_t *const rows[CHANNELS], size_t width,
                                   uint32_t *restrict words)
{
    const uint16_t *luma = rows[0], *cb = rows[1], *cr = rows[2], *alpha = rows[ALPHA];
    uint32_t rgb[3];
    for (size_t x = 0; by.white == UINT8_MAX && x < width; x++) {
        apply_matrix(&by, luma[x], cb[x], cr[x], rgb);
        words[x] = rgb[0] | rgb[1] << 8 | rgb[2] << 16 | (uint32_t)alpha[x] << 24;
    }
    for (size_t x = 0; by.white > UINT8_MAX && x < width; x++) {
        apply_matrix(&by, luma[x], cb[x], cr[x], rgb);
        words[2 * x] = rgb[0] | rgb[1] << 16;
        words[2 * x + 1] = rgb[2] | (uint32_t)alpha[x] << 16;
    }
}

static void store_channels(const conversion *work, uint16_t *const rows[CHANNELS], void *pixels)
{
    const size_t channels = work->colours == 1 && !work->has_alpha ? 1 : CHANNELS;
    for (size_t channel = 0; channel < channels; channel++) {
        const uint16_t *row = rows[work->colours == 1 && channel != ALPHA ? 0 : channel];
        for (size_t x = 0; x < (size_t)work->stored->width; x++) {
            if (work->white == UINT8_MAX) {
                ((uint8_t *)pixels)[x * channels + channel] = (uint8_t)row[x];
            } else {
                ((uint16_t *)pixels)[x * channels + channel] = row[x];
            }
        }
    }
}

static int32_t full_alpha(const conversion *work)
{
    return work->white == UINT8_MAX ? UINT8_MAX : UINT16_MAX;
}

/* The rows keep their chroma for as long as it serves. */
static void convert_row(const conversion *work, int y, bool first,
                        uint16_t *const rows[CHANNELS + 1])
{
    const int width = work->stored->width;
    void *pixels = (uint8_t *)work->picture->pixels + (size_t)y * work->picture->stride;
    if (work->format->flags & AV_PIX_FMT_FLAG_PAL) {
        read_palette(work, y, rows);
        store_channels(work, rows, pixels);
        return;
    }
    if (work->has_alpha) {
        read_levels(work, work->colours, y, full_alpha(work), rows[ALPHA]);
    }
    if (work->is_ycbcr && work->colours == 3) {
        read_samples(work, 0, y, width, rows[0]);
        if (first || y % (1 << work->format->log2_chroma_h) == 0) {
            read_chroma(work, 1, y, rows[CHANNELS], rows[1]);
            read_chroma(work, 2, y, rows[CHANNELS], rows[2]);
        }
        store_ycbcr(matrix_of(work), rows, (size_t)width, pixels);
        return;
    }
    for (int channel = 0; channel < work->colours; channel++) {
        read_levels(work, channel, y, work->white, rows[channel]);
    }
    if (work->is_ycbcr) {
        rescale(rows[0], width, work->model.black, work->model.luma_span, work->white);
    }
    store_channels(work, rows, pixels);
}

static bool convert_band(const void *data, int top, int bottom)
{
    const conversion *work = data;
    const size_t length = (size_t)work->stored->width + 1;
    uint16_t *storage = calloc((CHANNELS + 1) * length, sizeof *storage);
    if (!storage) {
        return false;
    }
    uint16_t *rows[CHANNELS + 1];
    for (size_t row = 0; row <= CHANNELS; row++) {
        rows[row] = storage + row * length;
    }
    for (size_t x = 0; x < length; x++) {
        rows[ALPHA][x] = (uint16_t)full_alpha(work);
    }
    for (int y = top; y < bottom; y++) {
        convert_row(work, y, y == top, rows);
    }
    free(storage);
    return true;
}

static bool is_readable(const AVPixFmtDescriptor *format)
{
    const uint64_t others = AV_PIX_FMT_FLAG_HWACCEL | AV_PIX_FMT_FLAG_BAYER | AV_PIX_FMT_FLAG_FLOAT;
    return !(format->flags & others) && format->comp[0].depth <= 16 && format->comp[0].depth > 1 &&
           strncmp(format->name, "xyz", 3) != 0;
}

fsc_status to_rgb_convert(decoding *job, const AVFrame *frame)
{
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    if (!format || !is_readable(format)) {
        return decoding_unsupported(job, format ? format->name : "this");
    }
    const bool has_palette = format->flags & AV_PIX_FMT_FLAG_PAL;
    const int bits = FFMAX(format->comp[0].depth, 8);
    conversion work = {.stored = frame,
                       .format = format,
                       .picture = &job->result->frame,
                       .colours = format->nb_components >= 3 || has_palette ? 3 : 1,
                       .has_alpha = format->flags & AV_PIX_FMT_FLAG_ALPHA,
                       .is_ycbcr = !(format->flags & AV_PIX_FMT_FLAG_RGB) && !has_palette,
                       .white = (1 << bits) - 1};
    if (work.is_ycbcr && !ycbcr_of_frame(frame, &work.model)) {
        const char *name = av_color_space_name(frame->colorspace);
        return decoding_unsupported(job, name ? name : "this");
    }
    const fsc_layout layout =
        work.colours == 1 && !work.has_alpha ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA;
    const fsc_status status =
        decoding_start_as(job, frame->width, frame->height,
                          fsc_format_of(layout, bits > 8 ? FSC_SAMPLE_U16 : FSC_SAMPLE_U8));
    if (status != FSC_OK) {
        return status;
    }
    job->opaque = !work.has_alpha;
    if (bits > 8 && bits < 16) {
        job->result->units.range = (fsc_range){0, (float)work.white};
    }
    return bands_run(convert_band, &work, frame->width, frame->height)
               ? FSC_OK
               : decoding_out_of_memory(job);
}
