/* The CPU's box blur of one row, which adaptive_threshold shares. */
#ifndef FSC_FILTERS_BOX_CPU_H
#define FSC_FILTERS_BOX_CPU_H

#include "backends/cpu/stencil.h"

#define fsc_box_for FSC_PER_LEVEL(fsc_box_for)
#define fsc_box_row FSC_PER_LEVEL(fsc_box_row)

enum { FSC_BOX_STATE_ROWS = 6 };

/* sum / area as (sum * multiplier) >> (32 + shift), for an odd area from 9 to 255 * 255 and any
 * sum below 256 * area. The multiplier is over by less than 1, so the product is over by less
 * than 256 * area / 2^(32 + shift), which is at most 1 / area because 2^shift >= area / 2. */
typedef struct fsc_reciprocal {
    uint32_t multiplier;
    int shift;
} fsc_reciprocal;

typedef struct fsc_box {
    int radius;
    uint32_t half_area;
    fsc_reciprocal divider;
} fsc_box;

fsc_box fsc_box_for(int radius);

/* The window's data must start with an fsc_box. */
void fsc_box_row(const fsc_window *window);

#endif
