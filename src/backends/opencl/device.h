/* One context's use of an OpenCL device. */
#ifndef FSC_BACKENDS_OPENCL_DEVICE_H
#define FSC_BACKENDS_OPENCL_DEVICE_H

#include "backends/opencl/discovery.h"
#include "base/scratch.h"

typedef struct fsc_opencl_device {
    fsc_device base;
    fsc_opencl_gpu *gpu;
    cl_command_queue queue;
    char *cache_folder; /* or NULL */
    fsc_scratch constants;
    fsc_scratch workspace;
    bool asynchronous; /* the current run */
} fsc_opencl_device;

#endif
