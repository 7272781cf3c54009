/* What a pass of adaptive_threshold is told, on every device. Portable. */
#ifndef FSC_KERNELS_ADAPTIVE_THRESHOLD_SETTINGS_H
#define FSC_KERNELS_ADAPTIVE_THRESHOLD_SETTINGS_H

#include "base/format.h"

typedef struct fsc_adaptive_settings {
    int radius;
    float offset; /* in the image's own units, and whole for whole samples */
} fsc_adaptive_settings;

#endif
