/* Moves pixels of any size, for 8 bits and deeper samples alike. */
#ifndef FSC_FILTERS_MOVE_CPU_H
#define FSC_FILTERS_MOVE_CPU_H

#include "backends/cpu/code.h"

fsc_cpu_function FSC_PER_LEVEL(fsc_move_cpu);

#endif
