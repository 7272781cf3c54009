#include "backends/cuda/ordering.h"

static cudaError_t record(cuda_device *gpu, cudaStream_t stream)
{
    const cudaError_t result = cudaEventRecord(gpu->ordering, stream);
    gpu->latest = result == cudaSuccess ? FSC_BEFORE_EVENT : gpu->latest;
    return result;
}

fsc_status fsc_cuda_follow_earlier_work(cuda_device *gpu, cudaStream_t stream, fsc_error *error)
{
    const bool own = stream == gpu->base.stream;
    cudaError_t result = cudaSuccess;
    if (gpu->latest == FSC_IN_OWN_STREAM && !own) {
        result = record(gpu, gpu->base.stream);
    }
    if (gpu->latest == FSC_BEFORE_EVENT) {
        result = cudaStreamWaitEvent(stream, gpu->ordering, 0);
    }
    gpu->latest = result == cudaSuccess && own ? FSC_IN_OWN_STREAM : gpu->latest;
    return fsc_cuda_check(result, "use the stream", error);
}

cudaError_t fsc_cuda_leave_queued(cuda_device *gpu, cudaStream_t stream)
{
    return stream == gpu->base.stream ? cudaSuccess : record(gpu, stream);
}

cudaError_t fsc_cuda_finish(cuda_device *gpu, cudaStream_t stream)
{
    gpu->latest = FSC_ALL_FINISHED;
    return cudaStreamSynchronize(stream);
}
