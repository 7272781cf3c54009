/* The CPU as a device: a pool of threads, their scratch memory, and the vectors to use. */
#ifndef FSC_CPU_CPU_H
#define FSC_CPU_CPU_H

#include <filterscope/measure.h>

#include "core/pass.h"

/* 0 threads is one for each core that the process may use. */
fsc_status fsc_cpu_create(int threads, fsc_cpu **cpu, fsc_error *error);
void fsc_cpu_destroy(fsc_cpu *cpu);

/* Such as "CPU (16 threads, AVX2)". */
const char *fsc_cpu_name(const fsc_cpu *cpu);
size_t fsc_cpu_scratch_bytes(const fsc_cpu *cpu);

/* Operations ask this between pieces of work, and return FSC_ERROR_CANCELLED. NULL is never. */
void fsc_cpu_set_cancel(fsc_cpu *cpu, bool (*cancelled)(void *data), void *data);

fsc_status fsc_cpu_histogram(fsc_cpu *cpu, const fsc_plane *plane, fsc_histogram *histogram,
                             fsc_error *error);

#endif
