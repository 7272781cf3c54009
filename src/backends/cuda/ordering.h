/* Runs may come in any streams, but share the scratch memory, so each must follow the one before.
 * A caller may destroy its stream, so a run there leaves an event for the next to wait on. Runs
 * that stay in the device's own stream cost no call at all. The device must have been entered. */
#ifndef FSC_BACKENDS_CUDA_ORDERING_H
#define FSC_BACKENDS_CUDA_ORDERING_H

#include "backends/cuda/gpu.h"

/* Makes what `stream` is given next wait for all the work that the device was given before. */
fsc_status fsc_cuda_follow_earlier_work(cuda_device *gpu, cudaStream_t stream, fsc_error *error);
/* One of these two ends the work that began so: the first leaves it queued, and the second waits.
 */
cudaError_t fsc_cuda_leave_queued(cuda_device *gpu, cudaStream_t stream);
cudaError_t fsc_cuda_finish(cuda_device *gpu, cudaStream_t stream);

#endif
