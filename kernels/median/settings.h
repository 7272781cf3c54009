/* What a pass of median is told, on every device. Portable. */
#ifndef FSC_KERNELS_MEDIAN_SETTINGS_H
#define FSC_KERNELS_MEDIAN_SETTINGS_H

#include "base/format.h"

typedef struct fsc_median_settings {
    int radius;
} fsc_median_settings;

#endif
