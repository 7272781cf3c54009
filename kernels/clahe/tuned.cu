// CLAHE: a block builds each tile's table, and each pixel blends four of them.
#include "kernels/clahe/settings.h"
#include "kernels/clahe/tables.h"
#include "kernels/common/counting/histogram.cuh"

namespace
{

struct ClaheWork : TableWork {
    static constexpr bool IS_PLAIN_TABLE = false;
    fsc_clahe_grid grid;

    FSC_DEVICE uint32_t map(int x, int y, uint32_t level) const
    {
        const fsc_clahe_span column = fsc_clahe_span_at(x, grid.per_column, tiling.tiles);
        const fsc_clahe_span row = fsc_clahe_span_at(y, grid.per_row, tiling.tiles);
        const auto entry = [&](int across, int down) {
            return float_of(tables[(down * tiling.tiles + across) * LEVELS + level], 0);
        };
        return fsc_round_to_byte(
            fsc_clahe_blend(entry(column.first, row.first), entry(column.second, row.first),
                            entry(column.first, row.second), entry(column.second, row.second),
                            column.share, row.share));
    }
};

__global__ __launch_bounds__(LEVELS) void build_table(const ClaheWork work)
{
    const uint32_t level = threadIdx.x;
    const uint32_t count = work.counts[blockIdx.x * LEVELS + level];
    const uint32_t excess = running_total(count - min(count, work.grid.limit)).total;
    const uint32_t bin = fsc_clahe_bin(level, LEVELS, count, work.grid.limit, excess);
    work.tables[blockIdx.x * LEVELS + level] =
        fsc_round_to_byte(static_cast<float>(running_total(bin).up_to) * work.grid.scale);
}

int launch_clahe(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_clahe_settings>(job);
    const fsc_plane &plane = job->job.source;
    const ClaheWork work = {
        table_work(job, settings.tiles),
        fsc_clahe_grid_for(plane.width, plane.height, settings.tiles, settings.clip)};
    return launch_tables(job, build_table, work);
}

size_t workspace(const fsc_job *job)
{
    return table_workspace(static_cast<const fsc_clahe_settings *>(job->settings)->tiles);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_clahe_cuda = {launch_clahe, workspace};
