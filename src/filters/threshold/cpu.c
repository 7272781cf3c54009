/* A threshold that the histogram chooses, on the CPU. A fixed level never comes here: the planner
 * makes it a table. */
#include "filters/common/histogram.h"
#include "kernels/threshold/otsu.h"
#include "kernels/threshold/settings.h"
#include "kernels/threshold/triangle.h"

static void make_table(const fsc_job *job, const uint32_t *counts, uint32_t total, uint8_t *table)
{
    const fsc_threshold_settings *settings = job->settings;
    const int level = settings->choice == FSC_LEVEL_BY_OTSU
                          ? fsc_otsu_level(counts, FSC_LEVELS, total)
                          : fsc_triangle_level(counts);
    for (int luma = 0; luma < FSC_LEVELS; luma++) {
        table[luma] = fsc_thresholded_byte(settings->mode, luma, level);
    }
}

FSC_TUNED_CPU(threshold)
{
    return fsc_map_by_histogram(job, make_table, cpu, error);
}
