/* A user's portable filter on the CPU, by way of the system's C compiler. */
#ifndef FSC_BACKENDS_CPU_PORTABLE_USER_FILTER_H
#define FSC_BACKENDS_CPU_PORTABLE_USER_FILTER_H

#include "backends/cpu/tasks.h"
#include "base/user_code.h"

/* As fsc_backend's `compile`. */
fsc_status fsc_cpu_compile_user(fsc_cpu *cpu, fsc_user_code *code, fsc_pixel_type source,
                                fsc_text *messages, fsc_error *error);
/* Runs one frame of a job whose kernel has `user`, and compiles that first if it must. */
fsc_status fsc_cpu_run_user(const fsc_job *job, fsc_cpu *cpu, fsc_error *error);

#endif
