/* A filter's tuned CPU code. It is written once, over vector.h, and compiled once for each level of
 * vectors. It must give its definition's bytes. Deep code declines a job by returning
 * FSC_ERROR_UNSUPPORTED with its source unchanged. */
#ifndef FSC_BACKENDS_CPU_CODE_H
#define FSC_BACKENDS_CPU_CODE_H

#include "backends/cpu/tasks.h"
#include "base/pass.h"

typedef fsc_status fsc_cpu_function(const fsc_job *job, fsc_cpu *cpu, fsc_error *error);

typedef struct fsc_cpu_code {
    /* The kernel's run_row, as it is compiled for each level. */
    void (*run_row[FSC_LEVEL_COUNT])(const fsc_job *job, void *workspace, int step, int y,
                                     int width);
    fsc_cpu_function *tuned[FSC_TUNINGS][FSC_LEVEL_COUNT]; /* NULL where there is none */
} fsc_cpu_code;

/* Opens the function fsc_NAME_cpu of the level being compiled: it takes `job`, `cpu` and `error`.
 */
#define FSC_TUNED_CPU(name)                                                                        \
    fsc_cpu_function FSC_PER_LEVEL(fsc_##name##_cpu);                                              \
    fsc_status FSC_PER_LEVEL(fsc_##name##_cpu)(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)

#endif
