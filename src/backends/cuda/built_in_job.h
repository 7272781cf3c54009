/* Runs a built-in filter's job on CUDA: by its tuned kernels, or else by its definition. */
#ifndef FSC_BACKENDS_CUDA_BUILT_IN_JOB_H
#define FSC_BACKENDS_CUDA_BUILT_IN_JOB_H

#include "backends/cuda/code.h"

FSC_BEGIN_DECLARATIONS

/* Bytes of device memory that the job needs. */
size_t fsc_built_in_job_workspace(const fsc_job *job);
/* Queues it, and returns a cudaError_t. `workspace_stride` need not be set. */
int fsc_built_in_job_run(const fsc_cuda_job *launch);

/* Runs a job's definition, with `launch_step` for each of its steps. */
int fsc_cuda_launch_steps(const fsc_cuda_job *launch, fsc_cuda_step *launch_step);

FSC_END_DECLARATIONS
#endif
