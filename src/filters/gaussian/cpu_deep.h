/* The CPU's Gaussian blur of one deep channel, which unsharp shares. */
#ifndef FSC_FILTERS_GAUSSIAN_CPU_DEEP_H
#define FSC_FILTERS_GAUSSIAN_CPU_DEEP_H

#include "backends/cpu/deep_stencil.h"
#include "kernels/gaussian/settings.h"

#define fsc_deep_gaussian FSC_PER_LEVEL(fsc_deep_gaussian)

/* The stencil's data is `settings`. */
fsc_deep_stencil fsc_deep_gaussian(const fsc_gaussian_settings *settings, fsc_sample sample);

#endif
