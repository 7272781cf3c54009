/* What a pass of clahe is told, on every device. Portable. */
#ifndef FSC_KERNELS_CLAHE_SETTINGS_H
#define FSC_KERNELS_CLAHE_SETTINGS_H

#include "base/format.h"

typedef struct fsc_clahe_settings {
    double clip;
    int tiles;
} fsc_clahe_settings;

#endif
