/* One CUDA device as a context uses it. No CUDA type shows here, so that core/ builds without
 * the toolkit; absent.c stands in for this folder then. */
#ifndef FSC_CUDA_GPU_H
#define FSC_CUDA_GPU_H

#include <filterscope/measure.h>

#include "core/plan.h"

typedef struct fsc_gpu fsc_gpu;

fsc_status fsc_gpu_create(int device, fsc_gpu **gpu, fsc_error *error);
void fsc_gpu_destroy(fsc_gpu *gpu);
const char *fsc_gpu_name(const fsc_gpu *gpu);
void *fsc_gpu_stream(const fsc_gpu *gpu);
size_t fsc_gpu_scratch_bytes(const fsc_gpu *gpu);
fsc_status fsc_gpu_wait(fsc_gpu *gpu, fsc_error *error);

/* Lets transfers from `gpu` to `peer` bypass the host, where the two allow it. */
void fsc_gpu_reach_peer(fsc_gpu *gpu, const fsc_gpu *peer);

/* Pinned or CUDA memory. Freeing waits for the work that may use it. */
fsc_status fsc_gpu_allocate(fsc_gpu *gpu, fsc_memory memory, size_t size, void **bytes,
                            fsc_error *error);
void fsc_gpu_free(void *bytes, fsc_memory memory);

/* As fsc_gpu_transfer, for a CPU context that is given a frame in CUDA memory. It waits. */
fsc_status fsc_gpu_transfer_for_cpu(const fsc_frame *source, const fsc_frame *destination,
                                    void *stream, fsc_error *error);

fsc_status fsc_gpu_event_create(fsc_gpu *gpu, void **event, fsc_error *error);
void fsc_gpu_event_destroy(void *event);
fsc_status fsc_gpu_event_record(fsc_gpu *gpu, void *event, fsc_error *error);
fsc_status fsc_gpu_event_span(void *first, void *last, double *milliseconds, fsc_error *error);

/* Makes the device current and picks the stream, NULL being the GPU's own. If it succeeds, the
 * calls below may follow, and fsc_gpu_end must: it passes on `status`, or its own failure. */
fsc_status fsc_gpu_begin(fsc_gpu *gpu, void *stream, fsc_error *error);
fsc_status fsc_gpu_end(fsc_gpu *gpu, fsc_status status, bool wait, fsc_error *error);

/* Whether kernels can reach the frame. One that falsely claims CUDA memory is an error. */
fsc_status fsc_gpu_holds(fsc_gpu *gpu, const fsc_frame *frame, const char *role, bool *local,
                         fsc_error *error);
/* Copies rows in memory order, between any two memories. */
fsc_status fsc_gpu_transfer(fsc_gpu *gpu, const fsc_frame *source, const fsc_frame *destination,
                            fsc_error *error);
/* Uploads the plan's constants if they are new, and reserves its passes' workspace. */
fsc_status fsc_gpu_prepare(fsc_gpu *gpu, const fsc_plan *plan, int width, int height,
                           fsc_error *error);
fsc_status fsc_gpu_launch(fsc_gpu *gpu, const fsc_pass *pass, const fsc_job *job, fsc_error *error);
fsc_status fsc_gpu_histogram(fsc_gpu *gpu, const fsc_plane *plane, fsc_histogram *histogram,
                             fsc_error *error);

#endif
