/* What a pass of sobel is told, on every device. Portable. */
#ifndef FSC_KERNELS_SOBEL_SETTINGS_H
#define FSC_KERNELS_SOBEL_SETTINGS_H

#include "base/format.h"

typedef enum fsc_axis { FSC_AXIS_BOTH, FSC_AXIS_X, FSC_AXIS_Y } fsc_axis;

/* The filter's parameters, in order. */
typedef struct fsc_sobel_settings {
    int per_channel;
    fsc_axis axis;
    fsc_border border;
} fsc_sobel_settings;

#endif
