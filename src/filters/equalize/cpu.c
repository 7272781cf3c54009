/* Equalizing on the CPU. */
#include "filters/common/histogram.h"
#include "kernels/equalize/table.h"

FSC_TUNED_CPU(equalize)
{
    return fsc_map_by_histogram(job, fsc_equalize_table, cpu, error);
}
