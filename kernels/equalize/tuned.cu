// Equalizing, whose table is a running total of the counts.
#include "kernels/common/counting/histogram.cuh"
#include "kernels/equalize/table.h"

namespace
{

__global__ __launch_bounds__(LEVELS) void build_table(const TableWork work)
{
    const uint32_t count = work.counts[threadIdx.x];
    const uint32_t up_to = running_total(count).up_to;
    const uint32_t darkest_count = block_maximum(up_to == count ? count : 0);
    work.tables[threadIdx.x] =
        fsc_equalize_entry(threadIdx.x, up_to, darkest_count, work.tile_area());
}

int launch_equalize(const fsc_cuda_job *job)
{
    return launch_tables(job, build_table, table_work(job, 1));
}

size_t workspace(const fsc_job *)
{
    return table_workspace(1);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_equalize_cuda = {launch_equalize, workspace};
