/* The steps of a definition that cannot make each pixel from its inputs alone. Portable. */
#ifndef FSC_BASE_SCHEDULE_H
#define FSC_BASE_SCHEDULE_H

#include "base/dialect.h"

enum {
    FSC_MAX_STEPS = 6,
    FSC_PIXEL_STEP = -1 /* the one that every definition ends with, which writes the result */
};

/* A step's function is called for each x below `width` and each y below `height`. */
typedef struct fsc_extent {
    int width;
    int height;
} fsc_extent;

/* Steps run in order, and each ends before the next begins. They pass their findings on through
 * the workspace, which starts as zeros. A step with an empty extent is left out. */
typedef struct fsc_schedule {
    size_t workspace_bytes;
    fsc_extent steps[FSC_MAX_STEPS];
} fsc_schedule;

enum { FSC_MAX_FORM_STEPS = FSC_MAX_STEPS + 3 };

/* The same for a fast form, whose last step writes the result, and whose workspace starts with any
 * bytes. With no steps it declines the job. */
typedef struct fsc_form_schedule {
    int variant; /* which the form is then compiled for */
    size_t workspace_bytes;
    fsc_extent steps[FSC_MAX_FORM_STEPS];
} fsc_form_schedule;

#endif
