/* What a pass of threshold is told, on every device. Portable. */
#ifndef FSC_KERNELS_THRESHOLD_SETTINGS_H
#define FSC_KERNELS_THRESHOLD_SETTINGS_H

#include "base/format.h"

typedef struct fsc_threshold_settings {
    float level; /* in the image's own units */
    int otsu;
} fsc_threshold_settings;

#endif
