/* Counting the luma on the CPU, for the filters that a histogram decides. */
#ifndef FSC_FILTERS_COMMON_HISTOGRAM_H
#define FSC_FILTERS_COMMON_HISTOGRAM_H

#include "backends/cpu/stencil.h"
#include "kernels/common/tiling.h"

#define fsc_count_tiles FSC_PER_LEVEL(fsc_count_tiles)
#define fsc_map_by_histogram FSC_PER_LEVEL(fsc_map_by_histogram)

/* `counts` gets FSC_LEVELS for each tile, row by row. */
fsc_status fsc_count_tiles(const fsc_job *job, fsc_tiling tiling, uint32_t *counts, fsc_cpu *cpu,
                           fsc_error *error);

typedef void fsc_table_maker(const fsc_job *job, const uint32_t *counts, uint32_t total,
                             uint8_t *table);

/* Counts the whole frame, and maps its luma through the table that is made of the counts. */
fsc_status fsc_map_by_histogram(const fsc_job *job, fsc_table_maker *make_table, fsc_cpu *cpu,
                                fsc_error *error);

#endif
