// The steps of selection.h that choose a bin, for a block of LEVELS threads.
#ifndef FSC_KERNELS_PERCENTILES_SELECTION_CUH
#define FSC_KERNELS_PERCENTILES_SELECTION_CUH

#include "kernels/common/counting/block_scan.cuh"
#include "kernels/percentiles/selection.h"

constexpr unsigned CHOOSING_STEPS = 1 << CHOOSE_UPPER | 1 << CHOOSE_LOWER;

// The thread whose run of bins holds the wanted rank searches that run. With no data the value
// stays 0, as the workspace starts.
FSC_DEVICE void choose_in_block(const operands *in, const fsc_percentile_settings *given, int step)
{
    selection *found = static_cast<selection *>(in->workspace);
    search *wanted = found->wanted + blockIdx.x;
    const uint32_t *counts = step == CHOOSE_UPPER ? found->upper_counts : wanted->lower_counts;
    const uint32_t known_rank = wanted->rank;
    const BinRun run(MOST_BINS);
    const uint32_t own = run.sum([&](int bin) { return counts[bin]; });
    const Scanned<uint32_t> scanned = running_total(own);
    const uint32_t before = scanned.up_to - own;
    const uint32_t rank = step == CHOOSE_UPPER
                              ? rank_of_share(in, given->shares[blockIdx.x], scanned.total)
                              : known_rank;
    if (rank >= before && rank < scanned.up_to) {
        choose_bin(counts, run.first, rank - before, step, wanted);
    }
}

#endif
