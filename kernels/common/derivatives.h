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

/* Of each colour or, if `of_luma`, of the luma in all three. */
FUNCTION derivatives derivatives_at(const image *source, int x, int y, fsc_border border,
                                    bool of_luma)
{
    derivatives found = {{0, 0, 0, 0}, {0, 0, 0, 0}};
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const pixel stored = at(source, x + dx, y + dy, border);
            const pixel value = of_luma ? grey(luma(source, stored), 0) : stored;
            found.across = add_scaled(found.across, value, (float)(dy == 0 ? 2 * dx : dx));
            found.down = add_scaled(found.down, value, (float)(dx == 0 ? 2 * dy : dy));
        }
    }
    return found;
}

#endif
