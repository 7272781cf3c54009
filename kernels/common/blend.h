/* Linear interpolation of 16 bits and floats, as resize and warp share it. Portable. */
#ifndef FSC_KERNELS_COMMON_BLEND_H
#define FSC_KERNELS_COMMON_BLEND_H

#include "base/arithmetic.h"

/* The value `share` of the way from one sample to the next. Among floats, a NaN that has no weight
 * spoils nothing, and a flat area, such as one of no data, keeps its exact value. */
FSC_SHARED float fsc_blend(float first, float second, float share, bool floats)
{
    const float mixed = first * (1 - share) + second * share;
    return floats & ((share == 0) | (first == second)) ? first : mixed;
}

/* The same within a square, along its rows first. */
FSC_SHARED float fsc_blend_square(float top_left, float top_right, float bottom_left,
                                  float bottom_right, float across, float down, bool floats)
{
    return fsc_blend(fsc_blend(top_left, top_right, across, floats),
                     fsc_blend(bottom_left, bottom_right, across, floats), down, floats);
}

#endif
