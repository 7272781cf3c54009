#ifndef FSC_FILTERS_MEDIAN_CPU_PIXELS_H
#define FSC_FILTERS_MEDIAN_CPU_PIXELS_H

#include "backends/cpu/code.h"

#define fsc_median_of_9_pixels FSC_PER_LEVEL(fsc_median_of_9_pixels)

/* For a job that suits pixel_stencil.h. */
fsc_status fsc_median_of_9_pixels(const fsc_job *job, fsc_cpu *cpu, fsc_error *error);

#endif
