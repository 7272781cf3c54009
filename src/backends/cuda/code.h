/* How this back end calls the code in kernels/. Those functions queue their work, never wait, and
 * return a cudaError_t. */
#ifndef FSC_BACKENDS_CUDA_CODE_H
#define FSC_BACKENDS_CUDA_CODE_H

#include <filterscope/measure.h>

#include "base/pass.h"

FSC_BEGIN_DECLARATIONS

typedef struct fsc_cuda_job {
    fsc_job job;
    /* The job's points and settings again, in device memory. */
    const fsc_point *device_before;
    const fsc_point *device_before_second;
    const fsc_point *device_after;
    const void *device_settings;
    void *workspace;         /* the first frame's */
    size_t workspace_stride; /* from there to the next one's; a multiple of 256 */
    void *stream;
    int multiprocessors;
} fsc_cuda_job;

/* Launches one step of a definition, as nvcc built it. */
typedef int fsc_cuda_step(const fsc_cuda_job *job, int step, fsc_extent extent);

/* A filter's tuned kernels. They must give its definition's bytes, and take a whole batch, as
 * kernels/common/batch.cuh explains. */
typedef struct fsc_cuda_tuned {
    int (*launch)(const fsc_cuda_job *job);
    /* Bytes of device memory that they need for each frame, with undefined content. May be NULL. */
    size_t (*workspace)(const fsc_job *job);
    /* Which jobs they take. NULL is all. */
    bool (*takes)(const fsc_job *job);
} fsc_cuda_tuned;

typedef struct fsc_cuda_code {
    fsc_cuda_step *launch_step;
    const fsc_cuda_tuned *tuned[FSC_TUNINGS]; /* NULL where there is none */
} fsc_cuda_code;

/* Zeroes `size` bytes from `first`, and the same bytes of each later frame's workspace. */
int fsc_cuda_clear_workspace(const fsc_cuda_job *job, void *first, size_t size);

/* Says whether the current device can run this build. */
int fsc_kernels_probe(void);
int fsc_kernels_count_levels(const fsc_plane *plane, fsc_histogram *device_counts,
                             int multiprocessors, void *stream);

FSC_END_DECLARATIONS
#endif
