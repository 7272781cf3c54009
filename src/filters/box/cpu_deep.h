/* The CPU's box of one channel of floats, to which the code for deep samples hands over. */
#ifndef FSC_FILTERS_BOX_CPU_DEEP_H
#define FSC_FILTERS_BOX_CPU_DEEP_H

#include "backends/cpu/deep_stencil.h"

#define fsc_box_of_floats FSC_PER_LEVEL(fsc_box_of_floats)

fsc_cpu_function fsc_box_of_floats;

#endif
