/* Otsu's threshold on the CPU. A fixed level never comes here: the planner makes it a table. */
#include "filters/common/histogram.h"
#include "kernels/threshold/otsu.h"

static void make_table(const uint32_t *counts, uint32_t total, uint8_t *table)
{
    const int threshold = fsc_otsu_level(counts, FSC_LEVELS, total);
    for (int level = 0; level < FSC_LEVELS; level++) {
        table[level] = level > threshold ? 255 : 0;
    }
}

FSC_TUNED_CPU(threshold)
{
    return fsc_map_by_histogram(job, make_table, cpu, error);
}
