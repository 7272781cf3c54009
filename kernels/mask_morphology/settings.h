/* What a pass of erosions and dilations on a mask is told, on every device. Portable. */
#ifndef FSC_KERNELS_MASK_MORPHOLOGY_SETTINGS_H
#define FSC_KERNELS_MASK_MORPHOLOGY_SETTINGS_H

#include "base/format.h"
#include "base/schedule.h"

enum {
    FSC_MAX_MASK_RADIUS = 32, /* of one step */
    FSC_MAX_MASK_REACH = 64,  /* of all together, along either axis */
    FSC_MAX_MASK_STEPS = FSC_MAX_STEPS + 1
};

/* One erosion or dilation, by a shape that reaches `rows` up and down. */
typedef struct fsc_mask_step {
    uint8_t erode;
    uint8_t rows;
    uint8_t half_widths[FSC_MAX_MASK_RADIUS + 1]; /* by |dy|; they never grow */
} fsc_mask_step;

typedef struct fsc_mask_steps {
    int count;
    int reach_x; /* these two are sums over the steps */
    int reach_y;
    fsc_mask_step steps[FSC_MAX_MASK_STEPS];
} fsc_mask_steps;

#endif
