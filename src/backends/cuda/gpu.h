/* This back end's own struct for a device. */
#ifndef FSC_BACKENDS_CUDA_GPU_H
#define FSC_BACKENDS_CUDA_GPU_H

#include "backends/cuda/runtime.h"
#include "base/backend.h"
#include "base/scratch.h"

/* Where the work is that the next must follow: see ordering.h. */
typedef enum fsc_latest_work {
    FSC_ALL_FINISHED,
    FSC_IN_OWN_STREAM,
    FSC_BEFORE_EVENT
} fsc_latest_work;

typedef struct cuda_device {
    fsc_device base;
    int multiprocessors;
    int architecture; /* 90 for sm_90 */
    cudaEvent_t ordering;
    fsc_latest_work latest;
    fsc_scratch constants;
    fsc_scratch workspace;
    /* Between `begin` and `end`. */
    cudaStream_t stream;
    bool asynchronous;
    fsc_cuda_scope scope;
} cuda_device;

#endif
