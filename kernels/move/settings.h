/* What the kernel that only moves samples is given: for crop, flip, right angles and nearest. */
#ifndef FSC_KERNELS_MOVE_SETTINGS_H
#define FSC_KERNELS_MOVE_SETTINGS_H

#include "base/arithmetic.h"

/* A walk along the input's columns, or along its rows. */
typedef struct fsc_walk {
    double step; /* 1, -1, or the scale of a resize */
    int start;
    int last; /* the input's */
} fsc_walk;

typedef struct fsc_move_settings {
    fsc_walk columns;
    fsc_walk rows;
    bool transposed; /* the result's y walks the columns, and its x the rows; steps are 1 or -1 */
} fsc_move_settings;

FSC_SHARED int fsc_walk_to(fsc_walk walk, int steps)
{
    return fsc_min(walk.start + (int)(steps * walk.step), walk.last);
}

#endif
