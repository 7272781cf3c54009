// Otsu's threshold. A fixed level never comes here: the planner makes it a table.
#include "kernels/common/histogram.cuh"
#include "kernels/threshold/otsu.h"

namespace
{

// For the thread's own level. One thread takes the recurrence, and each its own variance.
FSC_DEVICE bool is_over_otsu_level(uint32_t count, uint32_t area, uint32_t (&counts)[LEVELS])
{
    __shared__ fsc_otsu_class classes[LEVELS];
    __shared__ double values[LEVELS];
    __shared__ double mean;
    const int own = threadIdx.x;
    counts[own] = count;
    values[own] = count * (1.0 / area);
    __syncthreads();
    if (own == 0) {
        fsc_otsu_class low = {0, 0};
        for (int level = 0; level < LEVELS; level++) {
            classes[level] = low = fsc_otsu_grow(low, level, values[level]);
        }
    } else if (own == LANES) {
        mean = fsc_otsu_mean(counts, LEVELS, area);
    }
    __syncthreads();
    values[own] = fsc_otsu_variance(classes[own], mean);
    __syncthreads();
    double best_below = -1;
    double best_from_here = -1;
    for (int level = 0; level < LEVELS; level++) {
        best_below = level < own ? fmax(best_below, values[level]) : best_below;
        best_from_here = level < own ? best_from_here : fmax(best_from_here, values[level]);
    }
    return best_below >= best_from_here;
}

__global__ __launch_bounds__(LEVELS) void build_table(const TableWork work)
{
    __shared__ uint32_t sums[LEVELS];
    const bool over = is_over_otsu_level(work.counts[threadIdx.x], work.tile_area(), sums);
    work.tables[threadIdx.x] = over ? 255 : 0;
}

int launch_otsu(const fsc_cuda_job *job)
{
    return launch_tables(job, build_table, table_work(job, 1));
}

size_t workspace(const fsc_job *)
{
    return table_workspace(1);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_threshold_cuda = {launch_otsu, workspace};
