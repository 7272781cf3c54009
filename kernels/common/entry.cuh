// A definition's operands on CUDA, for a batch. As with entry.h, FSC_NAME names the definition.
#ifndef FSC_KERNELS_COMMON_ENTRY_CUH
#define FSC_KERNELS_COMMON_ENTRY_CUH

#include "kernels/common/batch.cuh"
#include "kernels/common/entry.h"

struct BatchOperands {
    operands first;
    PerFrame<uint8_t> source;
    PerFrame<uint8_t> second;
    PerFrame<uint8_t> result;
    PerFrame<uint8_t> workspace;

    // Those of this block's frame.
    FSC_DEVICE operands get() const
    {
        operands own = first;
        own.source.pixels = source;
        own.second.pixels = second;
        own.result.pixels = result;
        own.workspace = workspace.get();
        return own;
    }
};

inline BatchOperands operands_on_cuda(const fsc_cuda_job *launch)
{
    const fsc_job &job = launch->job;
    return {{image_of(&job.source, job.before, launch->device_before),
             image_of(&job.second, job.before_second, launch->device_before_second),
             image_of(&job.destination, job.after, launch->device_after), nullptr},
            pixels_of(job.source),
            pixels_of(job.second),
            pixels_of(job.destination),
            in_workspace<uint8_t>(launch)};
}

#endif
