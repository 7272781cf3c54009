/* Runs a built-in filter's job on CUDA: by its tuned kernels, or else by its definition. */
#ifndef FSC_BACKENDS_CUDA_BUILT_IN_JOB_H
#define FSC_BACKENDS_CUDA_BUILT_IN_JOB_H

#include "backends/cuda/code.h"

/* Bytes of device memory that the job needs. */
size_t fsc_built_in_job_workspace(const fsc_job *job);
/* Queues it, and returns a cudaError_t. `workspace_stride` need not be set. */
int fsc_built_in_job_run(const fsc_cuda_job *launch);

#endif
