/* The 3x3 Sobel derivatives, which sobel and canny share. */
#ifndef FSC_FILTERS_COMMON_GRADIENT_H
#define FSC_FILTERS_COMMON_GRADIENT_H

#include "backends/cpu/vector.h"

typedef struct fsc_gradient {
    fsc_i16s x;
    fsc_i16s y;
} fsc_gradient;

/* For a vector's even and odd pixels, from the three rows at their top left taps. */
FSC_INLINE void fsc_gradients(const uint8_t *above, const uint8_t *middle, const uint8_t *below,
                              fsc_gradient phases[2])
{
    fsc_u16s smoothed[4];
    fsc_u16s change[4];
    for (int column = 0; column < 4; column += 2) {
        const fsc_u8s top = fsc_load(above + column);
        const fsc_u8s centre = fsc_load(middle + column);
        const fsc_u8s bottom = fsc_load(below + column);
        smoothed[column] = fsc_even(top) + 2 * fsc_even(centre) + fsc_even(bottom);
        smoothed[column + 1] = fsc_odd(top) + 2 * fsc_odd(centre) + fsc_odd(bottom);
        change[column] = fsc_even(bottom) - fsc_even(top);
        change[column + 1] = fsc_odd(bottom) - fsc_odd(top);
    }
    for (int phase = 0; phase < 2; phase++) {
        phases[phase].x = (fsc_i16s)(smoothed[phase + 2] - smoothed[phase]);
        phases[phase].y = (fsc_i16s)(change[phase] + 2 * change[phase + 1] + change[phase + 2]);
    }
}

#endif
