/* fsc_frame_histogram on the CPU. */
#ifndef FSC_BACKENDS_CPU_HISTOGRAM_H
#define FSC_BACKENDS_CPU_HISTOGRAM_H

#include <filterscope/measure.h>

#include "backends/cpu/tasks.h"

fsc_status fsc_cpu_histogram(fsc_cpu *cpu, const fsc_plane *plane, fsc_histogram *histogram,
                             fsc_error *error);

#endif
