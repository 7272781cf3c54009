// clahe, in any format but plain 8 bits: its definition, with a block for each tile's table.
#define FSC_NAME clahe
#include "kernels/common/counting/block_steps.cuh"

namespace
{

// As make_table, with a run of bins for each thread.
__global__ __launch_bounds__(LEVELS) void make_tables(const BlockStep work)
{
    const operands in = work.in.get();
    const image *source = &in.source;
    uint32_t *tile = tile_at(&in, work.given, blockIdx.x, blockIdx.y);
    const int bins = bins_of(source);
    const BinRun run(bins);
    const uint32_t area = running_total(run.sum([&](int bin) { return tile[bin]; })).total;
    const uint32_t limit = fsc_clahe_limit(work.given->clip, area, bins);
    const uint32_t lost = run.sum([&](int bin) { return tile[bin] - min(tile[bin], limit); });
    const uint32_t excess = area > 0 ? running_total(lost).total : bins;
    const auto clipped = [&](int bin) {
        return fsc_clahe_bin(bin, bins, tile[bin], limit, excess);
    };
    const uint32_t own = run.sum(clipped);
    uint32_t up_to = running_total(own).up_to - own;
    for (int bin = run.first; bin < run.end; bin++) {
        up_to += clipped(bin);
        tile[bin] = table_entry(source, up_to, area);
    }
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_clahe_deep_cuda = {
    launch_with_block_steps<make_tables, 1 << AFTER_COUNTING>, definition_workspace};
