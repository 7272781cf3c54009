/* What a pass of bilateral is told, on every device. Portable. */
#ifndef FSC_KERNELS_BILATERAL_SETTINGS_H
#define FSC_KERNELS_BILATERAL_SETTINGS_H

#include "base/format.h"

#define FSC_MAX_BILATERAL_RADIUS 15

/* Beside the centre's weight of 1, a smaller one changes nothing. Cutting it keeps every product
 * clear of denormals, which are slow. */
#define FSC_LEAST_WEIGHT 1e-15

typedef struct fsc_bilateral_settings {
    int radius;
    fsc_border border;
    float space[FSC_MAX_BILATERAL_RADIUS * FSC_MAX_BILATERAL_RADIUS + 1]; /* by dx*dx + dy*dy */
    float colour[3 * 255 + 1]; /* on 8 bits, by |dR| + |dG| + |dB| */
    float per_sigma;           /* on deeper samples, 1 / sigma_color in their own units */
} fsc_bilateral_settings;

#endif
