// A threshold that the histogram chooses. A fixed level never comes here: the planner makes it a
// table. Between counting and mapping, one block with a thread for each luma builds the table.
#include "kernels/common/counting/histogram.cuh"
#include "kernels/threshold/otsu.cuh"
#include "kernels/threshold/settings.h"
#include "kernels/threshold/triangle.h"

namespace
{

struct ThresholdWork : TableWork {
    fsc_threshold_settings settings;
};

__global__ __launch_bounds__(LEVELS) void build_table(const ThresholdWork work)
{
    __shared__ uint32_t counts[LEVELS];
    counts[threadIdx.x] = work.counts[threadIdx.x];
    __syncthreads();
    const int level = work.settings.choice == FSC_LEVEL_BY_OTSU
                          ? otsu_level(counts, LEVELS, work.settings.mode == FSC_MODE_TRUNCATE)
                          : fsc_triangle_level(counts);
    work.tables[threadIdx.x] = fsc_thresholded_byte(work.settings.mode, threadIdx.x, level);
}

int launch_threshold(const fsc_cuda_job *job)
{
    const ThresholdWork work = {table_work(job, 1), settings_of<fsc_threshold_settings>(job)};
    return launch_tables(job, build_table, work);
}

size_t workspace(const fsc_job *)
{
    return table_workspace(1);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_threshold_cuda = {launch_threshold, workspace};
