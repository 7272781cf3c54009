/* What a pass of normalize is told, on every device. Portable. */
#ifndef FSC_KERNELS_NORMALIZE_SETTINGS_H
#define FSC_KERNELS_NORMALIZE_SETTINGS_H

#include "kernels/percentiles/settings.h"

typedef struct fsc_normalize_settings {
    fsc_percentile_settings percentiles;
    double low; /* these two serve instead, if `by_value` */
    double high;
    int by_value;
} fsc_normalize_settings;

#endif
