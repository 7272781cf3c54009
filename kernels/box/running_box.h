// The box kernel for large radii: 8 or more.
#ifndef FSC_KERNELS_BOX_RUNNING_BOX_H
#define FSC_KERNELS_BOX_RUNNING_BOX_H

#include "backends/cuda/code.h"

// About half a frame.
size_t running_box_workspace(int width, int height);
int launch_running_box(const fsc_cuda_job *job);

#endif
