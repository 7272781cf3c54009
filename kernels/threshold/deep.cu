// threshold, in any format but plain 8 bits: its definition, with a block to choose the level.
#define FSC_NAME threshold
#include "kernels/common/counting/block_steps.cuh"
#include "kernels/threshold/otsu.cuh"

namespace
{

static_assert(FSC_TRIANGLE_BINS == LEVELS, "a thread fills each coarse bin");

__global__ __launch_bounds__(LEVELS) void choose_level(const BlockStep work)
{
    const operands in = work.in.get();
    const image *source = &in.source;
    findings *found = static_cast<findings *>(in.workspace);
    const uint32_t *counts = found->histogram.counts;
    const int bins = bin_count(source);
    const BinRun run(bins);
    uint32_t end = 0; // of the occupied bins, and their start from the other end
    uint32_t start = 0;
#pragma unroll 8
    for (int bin = run.first; bin < run.end; bin++) {
        end = counts[bin] > 0 ? bin + 1 : end;
        start = counts[bin] > 0 && start == 0 ? bins - bin : start;
    }
    const int first = bins - block_maximum(start);
    const int last = block_maximum(end) - 1;

    const bool by_triangle = work.given->choice == FSC_LEVEL_BY_TRIANGLE;
    float level = 0;
    if (last < 0) {
        level = level_without_data(source);
    } else if (by_triangle && bins == FSC_TRIANGLE_BINS) {
        level = triangle_level(source, found);
    } else if (first == last && (by_triangle || !has_whole_samples(source))) {
        level = source->black;
    } else if (by_triangle) {
        gather_coarse_bin(source, found, threadIdx.x, first, last);
        __syncthreads();
        level = coarse_triangle_level(source, found, first, last);
    } else {
        // What is no data is not counted, but is compared with the level.
        const bool exact = work.given->mode == FSC_MODE_TRUNCATE || !isnan(source->no_data);
        level = top_of_bin(source, &found->histogram.limits, otsu_level(counts, bins, exact));
    }
    if (threadIdx.x == 0) {
        found->level = level;
    }
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_threshold_deep_cuda = {
    launch_with_block_steps<choose_level, 1 << AFTER_COUNTING>, definition_workspace};
