/* Single samples of any type, for loops that need not be fast. A float holds each exactly. */
#ifndef IO_COMMON_PIXELS_H
#define IO_COMMON_PIXELS_H

#include <filterscope/frame.h>

#include <math.h>

static inline size_t pixels_sample_bytes(fsc_sample sample)
{
    return sample == FSC_SAMPLE_U8 ? 1 : sample == FSC_SAMPLE_U16 ? 2 : 4;
}

static inline bool pixels_are_grey(const fsc_frame *frame)
{
    return fsc_format_layout(frame->format) == FSC_LAYOUT_GREY;
}

static inline size_t pixels_count(const fsc_frame *frame)
{
    return (size_t)frame->width * (size_t)frame->height;
}

/* `index` counts samples. */
static inline float pixels_get(const void *pixels, fsc_sample sample, size_t index)
{
    return sample == FSC_SAMPLE_U8    ? (float)((const uint8_t *)pixels)[index]
           : sample == FSC_SAMPLE_U16 ? (float)((const uint16_t *)pixels)[index]
                                      : ((const float *)pixels)[index];
}

/* Whether a grey or RGBA frame in host memory has no colour. NaN counts as equal to anything. */
static inline bool pixels_are_all_grey(const fsc_frame *frame)
{
    fsc_sample sample = fsc_format_sample(frame->format);
    for (int y = 0; y < frame->height && !pixels_are_grey(frame); y++) {
        const uint8_t *row = (const uint8_t *)frame->pixels + (size_t)y * frame->stride;
        for (size_t first = 0; first < 4 * (size_t)frame->width; first += 4) {
            float red = pixels_get(row, sample, first);
            if (islessgreater(red, pixels_get(row, sample, first + 1)) ||
                islessgreater(red, pixels_get(row, sample, first + 2))) {
                return false;
            }
        }
    }
    return true;
}

static inline uint32_t pixels_round(double value, uint32_t most)
{
    return value >= most ? most : value > 0 ? ((uint32_t)(2 * value) + 1) / 2 : 0;
}

/* Integers are rounded and saturated, and NaN is 0. */
static inline void pixels_set(void *pixels, fsc_sample sample, size_t index, double value)
{
    if (sample == FSC_SAMPLE_F32) {
        ((float *)pixels)[index] = (float)value;
    } else if (sample == FSC_SAMPLE_U16) {
        ((uint16_t *)pixels)[index] = (uint16_t)pixels_round(value, UINT16_MAX);
    } else {
        ((uint8_t *)pixels)[index] = (uint8_t)pixels_round(value, UINT8_MAX);
    }
}

#endif
