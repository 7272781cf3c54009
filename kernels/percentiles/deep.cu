// Two percentiles: the definition, with a block for each search of the bins.
#define FSC_NAME percentiles
#include "kernels/common/counting/block_steps.cuh"
#include "kernels/percentiles/selection.cuh"

namespace
{

__global__ __launch_bounds__(LEVELS) void choose(const BlockStep work)
{
    const operands in = work.in.get();
    choose_in_block(&in, work.given, work.step);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_percentiles_deep_cuda = {
    launch_with_block_steps<choose, CHOOSING_STEPS>, definition_workspace};
