/* What a pass of adaptive_threshold is told, on every device. Portable. */
#ifndef FSC_KERNELS_ADAPTIVE_THRESHOLD_SETTINGS_H
#define FSC_KERNELS_ADAPTIVE_THRESHOLD_SETTINGS_H

#include "base/format.h"

#define FSC_MAX_ADAPTIVE_RADIUS 81

/* On 8 bits, the fractional bits of a Gaussian's taps, and of its means along the rows. Both then
 * fit in 16 bits with room for a sum of two. */
enum { FSC_TAP_BITS = 15, FSC_ROW_MEAN_BITS = 6 };

typedef struct fsc_adaptive_settings {
    int radius;
    float offset; /* in the image's own units, and whole for whole samples */
    int gaussian;
    uint32_t tap_total; /* a power of two */
    uint32_t taps[2 * FSC_MAX_ADAPTIVE_RADIUS + 1];
} fsc_adaptive_settings;

#endif
