/* The CPU as its operations use it. Memory is kept from run to run and only grows; it is aligned
 * to FSC_ALIGNMENT, and its content is left over from earlier runs. */
#ifndef FSC_CPU_TASKS_H
#define FSC_CPU_TASKS_H

#include "cpu/cpu.h"

#define FSC_ALIGNMENT 64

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

int fsc_cpu_threads(const fsc_cpu *cpu);

/* How many tasks to make of a frame's rows, where a task needs no rows but its own. */
int fsc_cpu_band_count(const fsc_cpu *cpu, int width, int height);

/* Where part `index` of `count` even parts starts. */
static inline int fsc_part_start(int length, int index, int count)
{
    return (int)((int64_t)length * index / count);
}

static inline size_t fsc_align(size_t bytes)
{
    return (bytes + FSC_ALIGNMENT - 1) / FSC_ALIGNMENT * FSC_ALIGNMENT;
}

static inline int fsc_min(int first, int second)
{
    return first < second ? first : second;
}

static inline int fsc_max(int first, int second)
{
    return first > second ? first : second;
}

#endif
