/* What a pass of box is told, on every device. Portable. */
#ifndef FSC_KERNELS_BOX_SETTINGS_H
#define FSC_KERNELS_BOX_SETTINGS_H

#include "base/format.h"

/* One iteration, of radius 1 or more. On a transparent frame the first iteration
 * premultiplies and the last divides back. */
typedef struct fsc_box_settings {
    int radius;
    fsc_border border;
    bool premultiply;
    bool unpremultiply;
} fsc_box_settings;

#endif
