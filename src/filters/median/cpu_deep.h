/* What the two ways to the median of one deep channel share. Both take rows of keys. */
#ifndef FSC_FILTERS_MEDIAN_CPU_DEEP_H
#define FSC_FILTERS_MEDIAN_CPU_DEEP_H

#include "backends/cpu/deep_stencil.h"

#define fsc_median_by_ranks FSC_PER_LEVEL(fsc_median_by_ranks)

/* The window's data. */
typedef struct fsc_deep_median {
    int radius;
    fsc_sample sample;
} fsc_deep_median;

/* Fills in the stencil's filter and what that needs. The radius is at most 15. */
void fsc_median_by_ranks(fsc_deep_stencil *stencil);

#endif
