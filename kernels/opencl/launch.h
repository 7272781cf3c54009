/* What the OpenCL back end tells a kernel, besides which buffers to use. Portable. */
#ifndef FSC_KERNELS_OPENCL_LAUNCH_H
#define FSC_KERNELS_OPENCL_LAUNCH_H

#include "base/schedule.h"
#include "base/view.h"

enum { FSC_NO_POINT = -1 };

typedef struct fsc_operand {
    fsc_view view;
    int64_t start;        /* of the first frame's top row, in its buffer */
    int64_t frame_stride; /* 0 if one frame stands for all */
    int64_t point;        /* in the buffer of constants, or FSC_NO_POINT */
} fsc_operand;

typedef struct fsc_launch {
    fsc_operand source;
    fsc_operand second;
    fsc_operand result;
    int64_t settings; /* in the buffer of constants */
    int64_t workspace_stride;
    fsc_extent extent;
    int64_t step;
} fsc_launch;

#endif
