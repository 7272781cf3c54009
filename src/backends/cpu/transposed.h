/* A tall, narrow frame wastes vectors and spends its time on borders. Turned on its side it has
 * long rows, and a filter that treats x and y alike gives the same result. */
#ifndef FSC_BACKENDS_CPU_TRANSPOSED_H
#define FSC_BACKENDS_CPU_TRANSPOSED_H

#include "backends/cpu/tasks.h"
#include "base/pass.h"

/* Copies an 8-bit job's source, transposed, to the CPU's workspace, and makes `turned` the job on
 * that. Once it has run, fsc_transposed_deliver fills the real destination. */
fsc_status fsc_transposed_prepare(const fsc_job *job, fsc_cpu *cpu, fsc_job *turned,
                                  fsc_error *error);
void fsc_transposed_deliver(const fsc_job *turned, const fsc_job *job);

#endif
