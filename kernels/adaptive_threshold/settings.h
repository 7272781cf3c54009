/* What a pass of adaptive_threshold is told, on every device. Portable. */
#ifndef FSC_KERNELS_ADAPTIVE_THRESHOLD_SETTINGS_H
#define FSC_KERNELS_ADAPTIVE_THRESHOLD_SETTINGS_H

#include "base/format.h"

/* The filter's parameters, in order. */
typedef struct fsc_adaptive_settings {
    int radius;
    int offset;
} fsc_adaptive_settings;

#endif
