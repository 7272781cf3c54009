/* The length of a gradient, for the definition and the tuned code alike. Portable. */
#ifndef FSC_KERNELS_SOBEL_LENGTH_H
#define FSC_KERNELS_SOBEL_LENGTH_H

#include "base/arithmetic.h"

/* The bits of floats that are powers of two. Those of one and of its reciprocal sum to the last. */
enum {
    FSC_EXPONENT_BITS = 0x7F800000,
    FSC_LEAST_UNIT = 0x00800000,
    FSC_GREATEST_UNIT = 0x7E800000,
    FSC_RECIPROCAL_UNITS = 0x7F000000
};

/* The squares of values such as a flux of 1e-20 would underflow, so they are taken in units of the
 * larger one's power of two. That scaling is exact, and changes no other result. */
FSC_SHARED float fsc_length(float across, float down)
{
    const fsc_float_bits sides[] = {{across}, {down}};
    const int larger =
        fsc_max((int)(sides[0].bits & FSC_EXPONENT_BITS), (int)(sides[1].bits & FSC_EXPONENT_BITS));
    const uint32_t unit = (uint32_t)fsc_min(fsc_max(larger, FSC_LEAST_UNIT), FSC_GREATEST_UNIT);
    const float x = across * fsc_float_of_bits(FSC_RECIPROCAL_UNITS - unit);
    const float y = down * fsc_float_of_bits(FSC_RECIPROCAL_UNITS - unit);
    return sqrtf(x * x + y * y) * fsc_float_of_bits(unit);
}

#endif
