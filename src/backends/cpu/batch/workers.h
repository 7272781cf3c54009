/* Spreads a batch over the CPU's threads. A small frame has too few rows to share among them, so
 * each thread takes whole frames, on a one-thread fsc_cpu of its own. */
#ifndef FSC_BACKENDS_CPU_BATCH_WORKERS_H
#define FSC_BACKENDS_CPU_BATCH_WORKERS_H

#include "backends/cpu/code.h"

typedef struct fsc_frame_workers fsc_frame_workers;

/* `cpu` outlives them. */
fsc_status fsc_frame_workers_create(fsc_cpu *cpu, fsc_frame_workers **workers, fsc_error *error);
void fsc_frame_workers_destroy(fsc_frame_workers *workers);
size_t fsc_frame_workers_held_bytes(const fsc_frame_workers *workers);

/* Calls `function` for each frame of the job. Large frames go in turn, each on all the threads. */
fsc_status fsc_frame_workers_run(fsc_frame_workers *workers, fsc_cpu_function *function,
                                 const fsc_job *job, fsc_error *error);

#endif
