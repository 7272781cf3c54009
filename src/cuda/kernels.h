/* The launchers in kernels/, as the filters name them. */
#ifndef FSC_CUDA_KERNELS_H
#define FSC_CUDA_KERNELS_H

#include <filterscope/measure.h>

#include "core/pass.h"

FSC_BEGIN_DECLARATIONS

struct fsc_cuda_job {
    fsc_job job;
    /* The job's points and settings again, in device memory. */
    const fsc_point *device_before;
    const fsc_point *device_after;
    const void *device_settings;
    void *workspace;
    void *stream;
    int multiprocessors;
};

typedef struct fsc_kernel {
    /* Queues the pass, never waits, and returns a cudaError_t. */
    int (*launch)(const fsc_cuda_job *job);
    /* Bytes of device memory that the pass needs, with undefined content. May be NULL. */
    size_t (*workspace)(const void *settings, int width, int height);
} fsc_kernel;

/* These return a cudaError_t. The first says whether the current device can run this build. */
int fsc_kernels_probe(void);
int fsc_kernels_count_levels(const fsc_plane *plane, fsc_histogram *device_counts,
                             int multiprocessors, void *stream);

/* A filter's file has FSC_DECLARE_KERNEL(name), and puts FSC_KERNEL(name) in its operation. */
#define FSC_DECLARE_KERNEL(name) extern const fsc_kernel fsc_##name##_kernel
#if FSC_WITH_CUDA
#define FSC_KERNEL(name) (&fsc_##name##_kernel)
#else
#define FSC_KERNEL(name) NULL
#endif

FSC_END_DECLARATIONS
#endif
