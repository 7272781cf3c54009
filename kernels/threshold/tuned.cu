// A threshold that the histogram chooses. A fixed level never comes here: the planner makes it a
// table. Between counting and mapping, one block with a thread for each luma builds the table.
#include "kernels/common/histogram.cuh"
#include "kernels/threshold/otsu.h"
#include "kernels/threshold/settings.h"
#include "kernels/threshold/triangle.h"

namespace
{

struct ThresholdWork : TableWork {
    fsc_threshold_settings settings;
};

// One thread takes the recurrence, and each the variance at its own level.
FSC_DEVICE int otsu_level(const uint32_t (&counts)[LEVELS], uint32_t area)
{
    __shared__ fsc_otsu_class classes[LEVELS];
    __shared__ double values[LEVELS];
    __shared__ double mean;
    const int own = threadIdx.x;
    values[own] = counts[own] * (1.0 / area);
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
    double best_variance = 0;
    int best = 0;
    for (int level = 0; level < LEVELS; level++) {
        if (values[level] > best_variance) {
            best_variance = values[level];
            best = level;
        }
    }
    return best;
}

__global__ __launch_bounds__(LEVELS) void build_table(const ThresholdWork work)
{
    __shared__ uint32_t counts[LEVELS];
    counts[threadIdx.x] = work.counts[threadIdx.x];
    __syncthreads();
    const int level = work.settings.choice == FSC_LEVEL_BY_OTSU
                          ? otsu_level(counts, work.tile_area())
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
