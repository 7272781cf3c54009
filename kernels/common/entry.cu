// A definition on CUDA, with a thread for each item of a step. It is compiled once for each.
#include "kernels/common/entry.cuh"

namespace
{

constexpr int BLOCK_WIDTH = 32;
constexpr int BLOCK_HEIGHT = 4;

struct StepWork {
    BatchOperands in;
    const settings *given;
    int step;
    fsc_extent extent;
};

__global__ __launch_bounds__(BLOCK_WIDTH *BLOCK_HEIGHT) void run_items(const StepWork work)
{
    const int x = blockIdx.x * BLOCK_WIDTH + threadIdx.x;
    const int y = blockIdx.y * BLOCK_HEIGHT + threadIdx.y;
    if (x < work.extent.width && y < work.extent.height) {
        const operands in = work.in.get();
        run_item(&in, work.given, work.step, x, y);
    }
}

} // namespace

extern "C" int FSC_SYMBOL(cuda_step)(const fsc_cuda_job *job, int step, fsc_extent extent)
{
    const StepWork work = {operands_on_cuda(job),
                           static_cast<const settings *>(job->device_settings), step, extent};
    const dim3 grid((extent.width + BLOCK_WIDTH - 1) / BLOCK_WIDTH,
                    (extent.height + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT);
    return launch_batch(run_items, job, grid, dim3(BLOCK_WIDTH, BLOCK_HEIGHT), 0, work);
}
