/* What a pass of bilateral is told, on every device. Portable. */
#ifndef FSC_KERNELS_BILATERAL_SETTINGS_H
#define FSC_KERNELS_BILATERAL_SETTINGS_H

#include "base/format.h"

#define FSC_MAX_BILATERAL_RADIUS 15

typedef struct fsc_bilateral_settings {
    int radius;
    fsc_border border;
    float space[FSC_MAX_BILATERAL_RADIUS * FSC_MAX_BILATERAL_RADIUS + 1]; /* by dx*dx + dy*dy */
    float colour[3 * 255 + 1]; /* by |dR| + |dG| + |dB| */
} fsc_bilateral_settings;

#endif
