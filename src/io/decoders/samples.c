#include "io/decoders/samples.h"

#include "io/common/pixels.h"

#include <math.h>
#include <string.h>

static fsc_sample sample_for(number_type type)
{
    if (type.kind != NUMBER_UNSIGNED || type.bytes > 2) {
        return FSC_SAMPLE_F32;
    }
    return type.bytes == 1 ? FSC_SAMPLE_U8 : FSC_SAMPLE_U16;
}

static fsc_range range_of(number_type type)
{
    if (type.kind == NUMBER_FLOAT) {
        return (fsc_range){0, 1};
    }
    bool has_sign = type.kind == NUMBER_SIGNED;
    double white = type.white > 0 ? type.white : ldexp(1, 8 * type.bytes - has_sign) - 1;
    return (fsc_range){has_sign ? (float)(-white - 1) : 0, (float)white};
}

fsc_status samples_start(decoding *job, int64_t width, int64_t height, int channels,
                         number_type type)
{
    fsc_format format =
        fsc_format_of(channels == 1 ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA, sample_for(type));
    fsc_range range = range_of(type);
    if (range.black != 0 || range.white != fsc_format_range(format, NULL).white) {
        job->result->units.range = range;
    }
    job->opaque = channels % 2 == 1;
    job->grey = channels <= 2;
    return decoding_start_as(job, width, height, format);
}

static float half_to_float(uint32_t half)
{
    int exponent = (int)(half >> 10 & 31);
    float fraction = (float)(half & 1023);
    float size = exponent == 31  ? (fraction > 0 ? NAN : INFINITY)
                 : exponent == 0 ? ldexpf(fraction, -24)
                                 : ldexpf(fraction + 1024, exponent - 25);
    return half & 0x8000 ? -size : size;
}

static inline uint16_t load16(const uint8_t *bytes, bool swapped)
{
    uint16_t bits;
    memcpy(&bits, bytes, sizeof bits);
    return swapped ? __builtin_bswap16(bits) : bits;
}

static inline float load32(const uint8_t *bytes, number_type type)
{
    union {
        uint32_t bits;
        int32_t whole;
        float real;
    } number;
    memcpy(&number, bytes, sizeof number);
    number.bits = type.swapped ? __builtin_bswap32(number.bits) : number.bits;
    return type.kind == NUMBER_FLOAT    ? number.real
           : type.kind == NUMBER_SIGNED ? (float)number.whole
                                        : (float)number.bits;
}

static inline float load64(const uint8_t *bytes, number_type type)
{
    union {
        uint64_t bits;
        int64_t whole;
        double real;
    } number;
    memcpy(&number, bytes, sizeof number);
    number.bits = type.swapped ? __builtin_bswap64(number.bits) : number.bits;
    return type.kind == NUMBER_FLOAT    ? (float)number.real
           : type.kind == NUMBER_SIGNED ? (float)number.whole
                                        : (float)number.bits;
}

/* For the types that load as floats. */
static inline float load_float(const uint8_t *bytes, number_type type)
{
    switch (type.bytes) {
    case 1:
        return (int8_t)*bytes;
    case 2:
        return type.kind == NUMBER_FLOAT ? half_to_float(load16(bytes, type.swapped))
                                         : (float)(int16_t)load16(bytes, type.swapped);
    case 4:
        return load32(bytes, type);
    default:
        return load64(bytes, type);
    }
}

/* Writes every `spacing`th sample. */
static void convert(number_type type, const uint8_t *numbers, size_t step, size_t count,
                    void *samples, size_t spacing)
{
    bool as_it_is = !type.swapped && (sample_for(type) != FSC_SAMPLE_F32 ||
                                      (type.kind == NUMBER_FLOAT && type.bytes == 4));
    if (as_it_is && spacing == 1 && step == (size_t)type.bytes) {
        memcpy(samples, numbers, count * step);
        return;
    }
    switch (sample_for(type)) {
    case FSC_SAMPLE_U8:
        for (size_t index = 0; index < count; index++) {
            ((uint8_t *)samples)[index * spacing] = numbers[index * step];
        }
        break;
    case FSC_SAMPLE_U16:
        for (size_t index = 0; index < count; index++) {
            ((uint16_t *)samples)[index * spacing] = load16(numbers + index * step, type.swapped);
        }
        break;
    case FSC_SAMPLE_F32:
        for (size_t index = 0; index < count; index++) {
            ((float *)samples)[index * spacing] = load_float(numbers + index * step, type);
        }
        break;
    }
}

static void scale_alpha(number_type type, float full, void *pixels, size_t count)
{
    fsc_sample sample = sample_for(type);
    fsc_range range = range_of(type);
    for (size_t x = 0; (range.black != 0 || range.white != full) && x < count; x++) {
        float alpha = pixels_get(pixels, sample, 4 * x + 3);
        pixels_set(pixels, sample, 4 * x + 3,
                   (alpha - range.black) / (range.white - range.black) * full);
    }
}

void samples_store_channel(const decoding *job, sample_run run, number_type type,
                           const uint8_t *numbers, size_t step)
{
    fsc_format format = job->result->frame.format;
    fsc_sample sample = sample_for(type);
    size_t size = pixels_sample_bytes(sample);
    size_t count = (size_t)run.count;
    uint8_t *pixels = decoding_row(job, run.y) + (size_t)run.x * fsc_format_pixel_bytes(format);
    if (run.channels == 1) {
        convert(type, numbers, step, count, pixels, 1);
        return;
    }
    bool is_alpha = !job->cmyk && run.channels % 2 == 0 && run.channel == run.channels - 1;
    size_t first = is_alpha ? 3 : (size_t)run.channel;
    size_t last = run.channels == 2 && !is_alpha ? 2 : first;
    for (size_t channel = first; channel <= last; channel++) {
        convert(type, numbers, step, count, pixels + channel * size, 4);
    }
    float full = fsc_format_range(format, NULL).white;
    if (is_alpha) {
        scale_alpha(type, full, pixels, count);
    }
    for (size_t x = 0; run.channels == 3 && run.channel == 0 && x < count; x++) {
        pixels_set(pixels, sample, 4 * x + 3, full);
    }
}

/* RGB bytes are common enough to have a loop of their own. */
static void add_alpha(const uint8_t *restrict colours, size_t count, uint8_t *restrict pixels)
{
    for (size_t x = 0; x < count; x++) {
        memcpy(pixels + 4 * x, colours + 3 * x, 3);
        pixels[4 * x + 3] = UINT8_MAX;
    }
}

void samples_store_row(const decoding *job, int y, int channels, number_type type,
                       const uint8_t *numbers)
{
    size_t size = (size_t)type.bytes;
    if (channels == 3 && sample_for(type) == FSC_SAMPLE_U8) {
        add_alpha(numbers, (size_t)job->result->frame.width, decoding_row(job, y));
        return;
    }
    for (int channel = 0; channel < channels; channel++) {
        sample_run run = {0, y, job->result->frame.width, channel, channels};
        samples_store_channel(job, run, type, numbers + (size_t)channel * size,
                              (size_t)channels * size);
    }
}
