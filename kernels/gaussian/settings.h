/* What a pass of gaussian or unsharp is told, on every device. Portable. */
#ifndef FSC_KERNELS_GAUSSIAN_SETTINGS_H
#define FSC_KERNELS_GAUSSIAN_SETTINGS_H

#include "base/format.h"

#define FSC_MAX_GAUSSIAN_RADIUS 120
#define FSC_MAX_DEEP_GAUSSIAN_RADIUS 160

typedef struct fsc_gaussian_settings {
    int radius; /* 1 or more; for whole samples, zero taps are cut from the ends */
    fsc_border border;
    float source_weight; /* unsharp's 1 + amount */
    float blur_weight;   /* unsharp's -amount */
    /* On 8 bits, the weights in 256ths. A blur that is the identity has no pass, so each fits. */
    uint8_t taps[2 * FSC_MAX_GAUSSIAN_RADIUS + 1];
    float weights[2 * FSC_MAX_DEEP_GAUSSIAN_RADIUS + 1];
    float blur_of_one; /* which rounding may leave a little off 1 */
} fsc_gaussian_settings;

#endif
