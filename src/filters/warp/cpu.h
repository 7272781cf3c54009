/* Warps 8-bit grey and RGBA, and one deep channel. */
#ifndef FSC_FILTERS_WARP_CPU_H
#define FSC_FILTERS_WARP_CPU_H

#include "backends/cpu/code.h"

fsc_cpu_function FSC_PER_LEVEL(fsc_warp_cpu);

#endif
