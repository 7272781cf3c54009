/* Weighting colour by alpha, for the definitions that mix pixels, so that invisible ones tint
 * nothing. Portable. */
#ifndef FSC_KERNELS_COMMON_ALPHA_H
#define FSC_KERNELS_COMMON_ALPHA_H

#include "kernels/common/portable.h"

/* `value * times / over`, with halves going up for whole samples. */
FUNCTION float scaled_by(const image *of, float value, float times, float over)
{
    if (!has_whole_samples(of)) {
        return value * times / over;
    }
    const uint32_t whole =
        ((uint32_t)value * (uint32_t)times + (uint32_t)over / 2) / (uint32_t)over;
    return (float)whole;
}

FUNCTION pixel colours_scaled_by(const image *of, pixel value, float times, float over)
{
    return times == over
               ? value
               : rgba(scaled_by(of, value.r, times, over), scaled_by(of, value.g, times, over),
                      scaled_by(of, value.b, times, over), value.a);
}

FUNCTION pixel premultiplied(const image *of, pixel value)
{
    return value.a == 0 ? grey(0, 0) : colours_scaled_by(of, value, value.a, of->full);
}

/* Whole samples must have been rounded. */
FUNCTION pixel unpremultiplied(const image *of, pixel value)
{
    return value.a == 0 ? grey(0, 0) : colours_scaled_by(of, value, of->full, value.a);
}

FUNCTION pixel storable_pixel(const image *to, pixel value)
{
    return rgba(storable(to, value.r), storable(to, value.g), storable(to, value.b),
                storable(to, value.a));
}

#endif
