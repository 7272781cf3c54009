/* What a pass of erosion or dilation is told, on every device. Portable. */
#ifndef FSC_KERNELS_MORPHOLOGY_SETTINGS_H
#define FSC_KERNELS_MORPHOLOGY_SETTINGS_H

#include "base/format.h"

#define FSC_MAX_SHAPE_RADIUS 15

/* One erosion or dilation. */
typedef struct fsc_morphology_settings {
    int radius;
    bool erode;
    bool rect;
    /* Otherwise an ellipse or a cross: how far it reaches to each side, by |dy|. They never grow.
     */
    uint8_t half_widths[FSC_MAX_SHAPE_RADIUS + 1];
} fsc_morphology_settings;

#endif
