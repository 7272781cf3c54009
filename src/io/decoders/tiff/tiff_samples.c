#include "io/decoders/tiff/tiff_samples.h"

#include "io/common/pixels.h"
#include "io/decoders/colour/code_points.h"
#include "io/decoders/colour/icc.h"

#include <stdlib.h>

/* The type that a sample has once it fills whole bytes. Fewer than 8 bits are scaled to 255. */
static number_type unpacked_type(const tiff_layout *form)
{
    bool has_sign = form->number_format == SAMPLEFORMAT_INT && form->bits >= 8 && !form->from_lab;
    bool partial = form->bits > 8 && form->bits < 16;
    return (number_type){form->number_format == SAMPLEFORMAT_IEEEFP ? NUMBER_FLOAT
                         : has_sign                                 ? NUMBER_SIGNED
                                                                    : NUMBER_UNSIGNED,
                         (form->bits + 7) / 8,
                         .white = partial ? (1 << (form->bits - has_sign)) - 1 : 0};
}

/* How many a pixel has when it is stored in the frame. */
static int count_channels(const tiff_layout *form)
{
    bool coloured = form->palette[0] || form->from_lab;
    return (coloured ? 3 : form->colours) + (form->alpha != TIFF_NO_ALPHA);
}

fsc_status tiff_unpacker_start(tiff_unpacker *work, uint32_t width, uint32_t height)
{
    const tiff_layout *form = work->form;
    decoding *job = work->job;
    number_type type = unpacked_type(form);
    type.white = form->palette[0] ? 0 : type.white;
    fsc_status status = samples_start(job, width, height, count_channels(form), type);
    if (status != FSC_OK) {
        return status;
    }
    job->grey = form->colours == 1;
    if (tiff_is_logarithmic(form)) {
        code_points_declare_light(job);
    }
    work->scratch = calloc(width, sizeof(float));
    if (form->from_lab) {
        work->lab = calloc((size_t)width * height, 3 * sizeof *work->lab);
    }
    return work->scratch && (work->lab || !form->from_lab) ? FSC_OK : decoding_out_of_memory(job);
}

void tiff_unpacker_end(tiff_unpacker *work)
{
    free(work->scratch);
    free(work->lab);
}

/* One sample of each pixel in a row: the one at `first`, and every `step`th after it. */
typedef struct channel_row {
    const uint8_t *bytes;
    size_t first;
    size_t step;
    int bits;
} channel_row;

/* For up to 16 bits. libtiff has put whole bytes in this machine's order; others are packed from
 * the top. */
static uint32_t whole_sample(const channel_row *row, size_t x)
{
    size_t index = row->first + x * row->step;
    if (row->bits == 8) {
        return row->bytes[index];
    }
    if (row->bits == 16) {
        return ((const uint16_t *)row->bytes)[index];
    }
    uint32_t value = 0;
    for (size_t bit = index * (size_t)row->bits; bit < (index + 1) * (size_t)row->bits; bit++) {
        value = value << 1 | (row->bytes[bit / 8] >> (7 - bit % 8) & 1);
    }
    return value;
}

static void unpack_numbers(const tiff_unpacker *work, const channel_row *row, sample_run run)
{
    const number_type type = unpacked_type(work->form);
    size_t size = (size_t)type.bytes;
    if (row->bits % 8 == 0) {
        samples_store_channel(work->job, run, type, row->bytes + row->first * size,
                              row->step * size);
        return;
    }
    uint32_t sign = work->form->number_format == SAMPLEFORMAT_INT ? 1U << (row->bits - 1) : 0;
    for (size_t x = 0; x < (size_t)run.count; x++) {
        uint32_t above_least = whole_sample(row, x) ^ sign;
        if (size == 1) {
            ((uint8_t *)work->scratch)[x] = decoding_round(above_least, (1U << row->bits) - 1);
        } else {
            ((uint16_t *)work->scratch)[x] = (uint16_t)(above_least - sign);
        }
    }
    samples_store_channel(work->job, run, type, work->scratch, size);
}

static void unpack_palette(const tiff_unpacker *work, const channel_row *row, sample_run run)
{
    const tiff_layout *form = work->form;
    const number_type type = {NUMBER_UNSIGNED, .bytes = unpacked_type(form).bytes};
    fsc_sample sample = type.bytes == 1 ? FSC_SAMPLE_U8 : FSC_SAMPLE_U16;
    double full = type.bytes == 1 ? UINT8_MAX : UINT16_MAX;
    for (run.channel = 0; run.channel < 3; run.channel++) {
        for (size_t x = 0; x < (size_t)run.count; x++) {
            pixels_set(work->scratch, sample, x,
                       form->palette[run.channel][whole_sample(row, x)] * full /
                           form->palette_maximum);
        }
        samples_store_channel(work->job, run, type, work->scratch, (size_t)type.bytes);
    }
}

/* ICC's encoding has L* from 0 to 65535, and a* and b* as 257 * (value + 128). */
static uint16_t lab_sample(const tiff_layout *form, int channel, uint32_t value)
{
    bool cie = form->photometric == PHOTOMETRIC_CIELAB;
    uint32_t sign = form->bits == 8 ? 0x80 : 0x8000;
    value ^= cie && channel > 0 ? sign : 0; /* signed, in CIELab */
    if (form->bits == 8) {
        return (uint16_t)(value * 257);
    }
    value = cie && channel == 0 ? value : (value * 257 + 128) / 256;
    return (uint16_t)(value < UINT16_MAX ? value : UINT16_MAX);
}

/* A file of L* alone gets a neutral a* and b*. */
static void unpack_lab(const tiff_unpacker *work, const channel_row *row, sample_run run)
{
    uint16_t *lab =
        work->lab + 3 * ((size_t)run.y * (size_t)work->job->result->frame.width + (size_t)run.x);
    for (size_t x = 0; x < (size_t)run.count; x++, lab += 3) {
        lab[run.channel] = lab_sample(work->form, run.channel, whole_sample(row, x));
        if (work->form->colours == 1) {
            lab[1] = lab[2] = 128 * 257;
        }
    }
    unpack_numbers(work, row, run); /* which makes a picture with no alpha opaque */
}

/* LogLuv decodes to CIE XYZ, in linear light. */
static void unpack_xyz(const tiff_unpacker *work, const float *light, sample_run run)
{
    static const float srgb_from_xyz[3][3] = {
        {3.2406F, -1.5372F, -0.4986F}, {-0.9689F, 1.8758F, 0.0415F}, {0.0557F, -0.2040F, 1.0570F}};
    const float *weights = srgb_from_xyz[run.channel];
    for (size_t x = 0; x < (size_t)run.count; x++, light += work->form->samples) {
        ((float *)work->scratch)[x] =
            weights[0] * light[0] + weights[1] * light[1] + weights[2] * light[2];
    }
    samples_store_channel(work->job, run, unpacked_type(work->form), work->scratch, sizeof(float));
}

void tiff_unpack_row(const tiff_unpacker *work, int plane, const uint8_t *row, sample_run run)
{
    const tiff_layout *form = work->form;
    run.channels = count_channels(form);
    for (int index = 0; index < (form->planar ? 1 : tiff_used_samples(form)); index++) {
        const channel_row samples = {row, (size_t)index, form->planar ? 1 : form->samples,
                                     form->bits};
        bool is_alpha = plane + index == form->alpha;
        run.channel = is_alpha ? run.channels - 1 : plane + index;
        if (!is_alpha && form->palette[0]) {
            unpack_palette(work, &samples, run);
        } else if (!is_alpha && work->lab) {
            unpack_lab(work, &samples, run);
        } else if (!is_alpha && form->photometric == PHOTOMETRIC_LOGLUV) {
            unpack_xyz(work, (const float *)row, run);
        } else {
            unpack_numbers(work, &samples, run);
        }
    }
}

static void invert(image *picture)
{
    const fsc_frame *frame = &picture->frame;
    fsc_sample sample = fsc_format_sample(frame->format);
    fsc_range range = fsc_format_range(frame->format, &picture->units);
    double sum = (double)range.black + range.white;
    size_t channels = pixels_are_grey(frame) ? 1 : 4;
    size_t alpha = channels == 4 ? 3 : 4;
    for (size_t index = 0, end = channels * pixels_count(frame); index < end; index++) {
        if (index % 4 != alpha) {
            pixels_set(frame->pixels, sample, index,
                       sum - pixels_get(frame->pixels, sample, index));
        }
    }
    picture->units.no_data = picture->units.has_no_data ? (float)(sum - picture->units.no_data) : 0;
}

/* Up to 8 bits, it is how scans and faxes are stored. Deeper samples may be measurements, and
 * floats have no greatest value to be taken from. */
static void apply_min_is_white(const decoding *job, const tiff_layout *form)
{
    if (form->bits <= 8) {
        invert(job->result);
    } else if (!job->options.as_stored && form->number_format == SAMPLEFORMAT_IEEEFP) {
        notes_add(&job->result->notes, "it says that 0 is white, but floats are not inverted");
    } else if (!job->options.as_stored) {
        invert(job->result);
        notes_add(&job->result->notes,
                  "0 is white in it, so it was inverted; --as-stored keeps its values");
    }
}

fsc_status tiff_unpacker_finish(const tiff_unpacker *work)
{
    if (work->form->photometric == PHOTOMETRIC_MINISWHITE) {
        apply_min_is_white(work->job, work->form);
    }
    if (work->lab && !icc_convert_lab(work->lab, &work->job->result->frame)) {
        return decoding_out_of_memory(work->job);
    }
    return FSC_OK;
}
