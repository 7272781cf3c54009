/* What a pass of gaussian or unsharp is told, on every device. Portable. */
#ifndef FSC_KERNELS_GAUSSIAN_SETTINGS_H
#define FSC_KERNELS_GAUSSIAN_SETTINGS_H

#include "base/format.h"

#define FSC_MAX_GAUSSIAN_RADIUS 120

/* The taps sum to 256. A blur that is the identity has no pass, so each fits in a byte. */
typedef struct fsc_gaussian_settings {
    int radius; /* 1 or more, with zero taps cut from the ends */
    fsc_border border;
    float source_weight; /* unsharp's 1 + amount */
    float blur_weight;   /* unsharp's -amount */
    uint8_t taps[2 * FSC_MAX_GAUSSIAN_RADIUS + 1];
} fsc_gaussian_settings;

#endif
