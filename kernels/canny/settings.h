/* What a pass of canny is told, on every device. Portable. */
#ifndef FSC_KERNELS_CANNY_SETTINGS_H
#define FSC_KERNELS_CANNY_SETTINGS_H

#include "base/format.h"

/* tan(22.5 degrees), in fixed point. */
enum { FSC_CANNY_TAN_22 = 13573, FSC_CANNY_SHIFT = 15 };

/* Thresholds are in order, and squared for L2. */
typedef struct fsc_canny_settings {
    int low;
    int high;
    bool l2;
} fsc_canny_settings;

#endif
