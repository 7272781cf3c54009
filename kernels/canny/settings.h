/* What a pass of canny is told, on every device. Portable. */
#ifndef FSC_KERNELS_CANNY_SETTINGS_H
#define FSC_KERNELS_CANNY_SETTINGS_H

#include "base/format.h"

/* tan(22.5 degrees), in fixed point. */
enum { FSC_CANNY_TAN_22 = 13573, FSC_CANNY_SHIFT = 15 };

/* Thresholds are in the image's own units, in order, squared for L2, and whole for whole samples.
 */
typedef struct fsc_canny_settings {
    double low;
    double high;
    bool l2;
} fsc_canny_settings;

#endif
