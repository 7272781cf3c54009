/* What a pass of convolve is told, on every device. Portable. */
#ifndef FSC_KERNELS_CONVOLVE_SETTINGS_H
#define FSC_KERNELS_CONVOLVE_SETTINGS_H

#include "base/format.h"

#define FSC_MAX_CONVOLVE_SIDE 15

/* Taps are finite, and so is every sum of whole samples. */
typedef struct fsc_convolve_settings {
    int rows;
    int columns;
    fsc_border border;
    float bias;
    float taps[FSC_MAX_CONVOLVE_SIDE * FSC_MAX_CONVOLVE_SIDE]; /* already divided */
} fsc_convolve_settings;

#endif
