/* What a pass of levels is told, on every device. Portable. */
#ifndef FSC_KERNELS_LEVELS_SETTINGS_H
#define FSC_KERNELS_LEVELS_SETTINGS_H

#include "base/format.h"

typedef struct fsc_levels_settings {
    double gamma;
    double black; /* in the image's own units */
    double white;
} fsc_levels_settings;

#endif
