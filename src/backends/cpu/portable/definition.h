/* Runs a job's definition on the CPU's threads: all of it, or the steps that tuned code leaves. */
#ifndef FSC_BACKENDS_CPU_PORTABLE_DEFINITION_H
#define FSC_BACKENDS_CPU_PORTABLE_DEFINITION_H

#include "backends/cpu/code.h"

fsc_status fsc_run_definition(const fsc_job *job, fsc_cpu *cpu, fsc_error *error);

/* The CPU's workspace, zeroed for the definition. NULL comes with FSC_ERROR_MEMORY in `error`. */
void *fsc_definition_workspace(const fsc_job *job, fsc_cpu *cpu, fsc_error *error);

/* `step` may be FSC_PIXEL_STEP. */
fsc_status fsc_run_definition_step(const fsc_job *job, void *workspace, int step, fsc_cpu *cpu,
                                   fsc_error *error);

#endif
