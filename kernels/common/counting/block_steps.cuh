// For deep code that runs its definition, but for the steps in which one thread would walk all of a
// histogram's bins. There a block of LEVELS threads takes each item. Define FSC_NAME first.
#ifndef FSC_KERNELS_COMMON_COUNTING_BLOCK_STEPS_CUH
#define FSC_KERNELS_COMMON_COUNTING_BLOCK_STEPS_CUH

#include "backends/cuda/built_in_job.h"
#include "kernels/common/counting/block_scan.cuh"
#include "kernels/common/entry.cuh"

// Each file that includes this has another definition.
namespace
{

// The item's x and y are the block's.
struct BlockStep {
    BatchOperands in;
    const settings *given;
    int step;
};

template <void (*Kernel)(BlockStep), unsigned Taken>
int launch_step(const fsc_cuda_job *job, int step, fsc_extent extent)
{
    if (step == FSC_PIXEL_STEP || (Taken >> step & 1) == 0) {
        return job->job.kernel->cuda->launch_step(job, step, extent);
    }
    return launch_batch(Kernel, job, dim3(extent.width, extent.height), dim3(LEVELS), 0,
                        BlockStep{operands_on_cuda(job),
                                  static_cast<const settings *>(job->device_settings), step});
}

// Bit N of `Taken` is set if `Kernel` does step N.
template <void (*Kernel)(BlockStep), unsigned Taken>
int launch_with_block_steps(const fsc_cuda_job *job)
{
    return fsc_cuda_launch_steps(job, launch_step<Kernel, Taken>);
}

size_t definition_workspace(const fsc_job *job)
{
    return job->kernel->schedule(job).workspace_bytes;
}

} // namespace

#endif
