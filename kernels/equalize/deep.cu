// equalize, in any format but plain 8 bits: its definition, with a block for the running totals.
#define FSC_NAME equalize
#include "kernels/common/counting/block_steps.cuh"

namespace
{

__global__ __launch_bounds__(LEVELS) void total_counts(const BlockStep work)
{
    const operands in = work.in.get();
    findings *found = static_cast<findings *>(in.workspace);
    uint32_t *counts = found->histogram.counts;
    const BinRun run(bin_count(&in.source));
    const uint32_t own = run.sum([&](int bin) { return counts[bin]; });
    const Scanned<uint32_t> scanned = running_total(own);
    uint32_t up_to = scanned.up_to - own;
    for (int bin = run.first; bin < run.end; bin++) {
        if (up_to == 0 && counts[bin] > 0) {
            found->first = counts[bin];
            found->total = scanned.total;
        }
        counts[bin] = up_to += counts[bin];
    }
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_equalize_deep_cuda = {
    launch_with_block_steps<total_counts, 1 << AFTER_COUNTING>, definition_workspace};
