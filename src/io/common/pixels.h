/* Single samples of any type, for loops that need not be fast. A float holds each exactly. */
#ifndef IO_COMMON_PIXELS_H
#define IO_COMMON_PIXELS_H

#include <filterscope/frame.h>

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

/* Integers are rounded and saturated, and NaN is 0. */
static inline void pixels_set(void *pixels, fsc_sample sample, size_t index, double value)
{
    if (sample == FSC_SAMPLE_F32) {
        ((float *)pixels)[index] = (float)value;
    } else if (sample == FSC_SAMPLE_U16) {
        ((uint16_t *)pixels)[index] = value >= 65535 ? 65535
                                      : value > 0    ? (uint16_t)(value + 0.5)
                                                     : 0;
    } else {
        ((uint8_t *)pixels)[index] = value >= 255 ? 255 : value > 0 ? (uint8_t)(value + 0.5) : 0;
    }
}

#endif
