/* The 3x3 Sobel derivatives, for the definitions of sobel and canny. Portable. */
#ifndef FSC_KERNELS_COMMON_DERIVATIVES_H
#define FSC_KERNELS_COMMON_DERIVATIVES_H

#include "kernels/common/portable.h"

/*          -1 0 1           -1 -2 -1
 * across = -2 0 2    down =  0  0  0
 *          -1 0 1            1  2  1   */
typedef struct derivatives {
    pixel across;
    pixel down;
} derivatives;

/* Each row's difference and smoothing, and then the column's. Float sums depend on their order, so
 * tuned code must keep this one. */
FUNCTION pixel difference(pixel before, pixel after)
{
    return rgba(after.r - before.r, after.g - before.g, after.b - before.b, 0);
}

FUNCTION pixel smoothed(pixel before, pixel middle, pixel after)
{
    return rgba((before.r + after.r) + (middle.r + middle.r),
                (before.g + after.g) + (middle.g + middle.g),
                (before.b + after.b) + (middle.b + middle.b), 0);
}

/* Of each colour or, if `of_luma`, of the luma in all three. */
FUNCTION derivatives derivatives_at(const image *source, int x, int y, fsc_border border,
                                    bool of_luma)
{
    pixel differences[3];
    pixel smoothings[3];
    for (int row = 0; row < 3; row++) {
        pixel values[3];
        for (int column = 0; column < 3; column++) {
            const pixel stored = at(source, x + column - 1, y + row - 1, border);
            values[column] = of_luma ? grey(luma(source, stored), 0) : stored;
        }
        differences[row] = difference(values[0], values[2]);
        smoothings[row] = smoothed(values[0], values[1], values[2]);
    }
    const derivatives found = {smoothed(differences[0], differences[1], differences[2]),
                               difference(smoothings[0], smoothings[2])};
    return found;
}

#endif
