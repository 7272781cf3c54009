/* What the kernel of rotate and warp is given, and the arithmetic that every form of it shares.
 * Portable. */
#ifndef FSC_KERNELS_WARP_SETTINGS_H
#define FSC_KERNELS_WARP_SETTINGS_H

#include "kernels/common/blend.h"

typedef struct fsc_homography {
    double at[9]; /* row by row, from (x, y, 1) in the result to (wx, wy, w) in the input */
} fsc_homography;

typedef struct fsc_warp_settings {
    fsc_homography to_input;
    float black;      /* as a sample can hold it */
    bool perspective; /* or else w is 1 */
    bool weigh;       /* colour by alpha */
} fsc_warp_settings;

enum { FSC_FRACTION_BITS = 20, FSC_WARP_WEIGHT_BITS = 14 };

/* A place in the input: the pixel above and left of it, and how far it is towards the next. */
typedef struct fsc_warp_point {
    int column;
    int row;
    uint32_t across; /* with FSC_FRACTION_BITS */
    uint32_t down;
} fsc_warp_point;

typedef union fsc_double_bits {
    double value;
    uint64_t bits;
} fsc_double_bits;

/* Rounds to fixed point, so that a position which is whole but for a rounding error copies a pixel
 * exactly. Doubles near 1.5 * 2^32 count in just such steps, with the number in their low bits. */
FSC_SHARED uint64_t fsc_fixed_point(double coordinate)
{
    const fsc_double_bits biased = {coordinate + 0x1.8p32};
    return biased.bits ^ (uint64_t)1 << 51;
}

FSC_SHARED fsc_warp_point fsc_warp_position(fsc_homography to_input, bool perspective, double x,
                                            double y)
{
    double column = to_input.at[0] * x + to_input.at[2] + to_input.at[1] * y;
    double row = to_input.at[3] * x + to_input.at[5] + to_input.at[4] * y;
    if (perspective) {
        const double inverse = 1 / (to_input.at[6] * x + to_input.at[8] + to_input.at[7] * y);
        column *= inverse;
        row *= inverse;
    }
    const uint64_t across = fsc_fixed_point(column);
    const uint64_t down = fsc_fixed_point(row);
    const uint32_t fraction = (1U << FSC_FRACTION_BITS) - 1;
    const fsc_warp_point position = {(int)(across >> FSC_FRACTION_BITS),
                                     (int)(down >> FSC_FRACTION_BITS), (uint32_t)across & fraction,
                                     (uint32_t)down & fraction};
    return position;
}

FSC_SHARED float fsc_share_of(uint32_t fraction)
{
    return (float)(int)fraction * (1.0F / (1 << FSC_FRACTION_BITS));
}

/* For 8 bits. They sum to exactly 1 << FSC_WARP_WEIGHT_BITS. */
typedef struct fsc_square_weights {
    uint32_t top_left, top_right, bottom_left, bottom_right;
} fsc_square_weights;

FSC_SHARED fsc_square_weights fsc_warp_weights(uint32_t across, uint32_t down)
{
    const uint32_t one = 1U << FSC_WARP_WEIGHT_BITS;
    const uint32_t right = across >> (FSC_FRACTION_BITS - FSC_WARP_WEIGHT_BITS);
    const uint32_t bottom = down >> (FSC_FRACTION_BITS - FSC_WARP_WEIGHT_BITS);
    const uint32_t both = (right * bottom + one / 2) >> FSC_WARP_WEIGHT_BITS;
    const fsc_square_weights weights = {one + both - right - bottom, right - both, bottom - both,
                                        both};
    return weights;
}

FSC_SHARED uint32_t fsc_warp_byte(fsc_square_weights weights, uint32_t top_left, uint32_t top_right,
                                  uint32_t bottom_left, uint32_t bottom_right)
{
    return (top_left * weights.top_left + top_right * weights.top_right +
            bottom_left * weights.bottom_left + bottom_right * weights.bottom_right +
            (1U << (FSC_WARP_WEIGHT_BITS - 1))) >>
           FSC_WARP_WEIGHT_BITS;
}

#endif
