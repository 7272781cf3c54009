/* The CPU's threads and their working memory. That memory is kept from run to run and only grows;
 * it is aligned to FSC_ALIGNMENT, and its content is left over from earlier runs. */
#ifndef FSC_BACKENDS_CPU_TASKS_H
#define FSC_BACKENDS_CPU_TASKS_H

#include "backends/cpu/level.h"
#include "base/arithmetic.h"
#include "base/plane.h"

#define FSC_ALIGNMENT 64

typedef struct fsc_cpu fsc_cpu;

/* 0 threads is one for each core that the process may use. */
fsc_status fsc_cpu_create(int threads, fsc_cpu **cpu, fsc_error *error);
void fsc_cpu_destroy(fsc_cpu *cpu);

int fsc_cpu_threads(const fsc_cpu *cpu);
fsc_level fsc_cpu_level(const fsc_cpu *cpu);
size_t fsc_cpu_held_bytes(const fsc_cpu *cpu);

/* Sets what is asked between tasks, to end the run with FSC_ERROR_CANCELLED. NULL is never. */
void fsc_cpu_set_cancel(fsc_cpu *cpu, bool (*cancelled)(void *data), void *data);

typedef struct fsc_task {
    fsc_cpu *cpu;
    const void *data;
    int index;
    int count;
    uint8_t *scratch; /* this thread's own */
} fsc_task;

/* Runs `count` tasks on all threads, and skips those that remain once the run is cancelled. */
fsc_status fsc_cpu_run(fsc_cpu *cpu, int count, size_t scratch_bytes,
                       void (*run)(const fsc_task *task), const void *data, fsc_error *error);

/* For a long task to ask as it goes. */
bool fsc_cpu_cancelled(fsc_cpu *cpu);

/* Memory that an operation's tasks share. NULL comes with FSC_ERROR_MEMORY in `error`. */
void *fsc_cpu_workspace(fsc_cpu *cpu, size_t bytes, fsc_error *error);
/* The same again, for a table that is made while the workspace is in use. */
void *fsc_cpu_table(fsc_cpu *cpu, size_t bytes, fsc_error *error);

/* Copies between planes of one size and format, which are either apart or the same. */
fsc_status fsc_cpu_copy(fsc_cpu *cpu, const fsc_plane *from, const fsc_plane *to, fsc_error *error);

/* How many tasks to make of a frame's rows, where a task needs no rows but its own. */
int fsc_cpu_band_count(const fsc_cpu *cpu, int width, int height);

/* Where part `index` of `count` even parts starts. */
static inline int fsc_part_start(int length, int index, int count)
{
    return (int)((int64_t)length * index / count);
}

static inline size_t fsc_align(size_t bytes)
{
    return fsc_round_up(bytes, FSC_ALIGNMENT);
}

#endif
