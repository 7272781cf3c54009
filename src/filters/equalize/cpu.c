/* Equalizing on the CPU. */
#include "filters/common/histogram.h"
#include "kernels/equalize/table.h"

static void make_table(const fsc_job *job, const uint32_t *counts, uint32_t total, uint8_t *table)
{
    (void)job;
    fsc_equalize_table(counts, total, table);
}

FSC_TUNED_CPU(equalize)
{
    return fsc_map_by_histogram(job, make_table, cpu, error);
}
