/* The machine's OpenCL devices. Each has one OpenCL context until the process ends, as a CUDA
 * device has its primary one, so that all of our contexts on it share frames and built programs.
 * Any thread may call these. */
#ifndef FSC_BACKENDS_OPENCL_DISCOVERY_H
#define FSC_BACKENDS_OPENCL_DISCOVERY_H

#include <filterscope/device.h>

#include "backends/opencl/loader.h"
#include "platform/thread.h"

typedef struct fsc_opencl_gpu {
    int number;
    fsc_opencl_info info;
    cl_platform_id platform;
    cl_device_id id;
    bool rounds_division;
    size_t largest_buffer;
    /* Set by the first opening. */
    cl_context context;
    cl_command_queue queue; /* for work that belongs to none of our contexts */
    os_mutex lock;          /* held to open it, and to add to the next field */
    _Atomic(struct fsc_built_in_program *) programs;
} fsc_opencl_gpu;

/* Refuses a device with a fault, unless FILTERSCOPE_OPENCL is "inexact". */
fsc_status fsc_opencl_gpu_open(int number, fsc_opencl_gpu **gpu, fsc_error *error);

#endif
