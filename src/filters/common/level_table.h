/* A definition's last step on 16 bits, by way of a table that it fills for each of the levels. */
#ifndef FSC_FILTERS_COMMON_LEVEL_TABLE_H
#define FSC_FILTERS_COMMON_LEVEL_TABLE_H

#include "backends/cpu/code.h"

#define fsc_map_levels FSC_PER_LEVEL(fsc_map_levels)
#define fsc_map_lumas FSC_PER_LEVEL(fsc_map_lumas)

/* Does the FSC_PIXEL_STEP of a definition that maps each colour, or the luma, by one rule for the
 * whole frame. Where a table would not serve or not pay, the definition itself runs. */
fsc_status fsc_map_levels(const fsc_job *job, void *workspace, fsc_cpu *cpu, fsc_error *error);
fsc_status fsc_map_lumas(const fsc_job *job, void *workspace, fsc_cpu *cpu, fsc_error *error);

#endif
