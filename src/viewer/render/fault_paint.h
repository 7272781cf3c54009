/* Paints the pixels in which the check found a fault, over the picture. */
#ifndef VIEWER_RENDER_FAULT_PAINT_H
#define VIEWER_RENDER_FAULT_PAINT_H

#include "viewer/model/workbench.h"

/* Zeroed at first. The GL context must be current. */
typedef struct fault_paint {
    unsigned program;
    unsigned texture;
    unsigned revision; /* of the checker, when the texture was filled */
    int shift;         /* a texel stands for a square of 1 << shift pixels */
} fault_paint;

/* Blending must be on. */
fsc_status fault_paint_draw(fault_paint *self, const workbench *bench, window_surface surface,
                            fsc_error *error);
void fault_paint_destroy(fault_paint *self);

#endif
