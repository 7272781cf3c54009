/* What `--device auto` means to a command: work starts on the CPU at once, and a GPU is started, in
 * the background, only when the CPU's times show that the work left will repay it. Both give the
 * same bytes, so the move can come at any time. Any thread may call these. */
#ifndef CLI_COMMON_CPU_FIRST_H
#define CLI_COMMON_CPU_FIRST_H

#include "io/devices/device_opening.h"
#include "platform/thread.h"

/* Starts with all but the first three fields zero. */
typedef struct cpu_first {
    device_opening *opening;
    int workers;     /* how many runs go on at once */
    size_t expected; /* runs in all; if more come, as many again are taken to be left */
    os_mutex lock;
    size_t runs;
    double lost_seconds; /* by those, against a GPU; less than 0 if the CPU was faster */
} cpu_first;

/* One run of a chain on the CPU. */
typedef struct cpu_first_run {
    cpu_first *owner;
    double gpu_would_end; /* a reading of os_clock_seconds */
} cpu_first_run;

/* These go around a run. Unless runs are known to be short, `options` get a `cancelled`, which
 * starts a GPU if this one goes on for long, and stops it once that can do it again. */
void cpu_first_begin_run(cpu_first *owner, const fsc_frame *source, cpu_first_run *run,
                         fsc_run_options *options);
void cpu_first_end_run(const cpu_first_run *run);

/* Counts a run that took so much longer than on a GPU. True if one would now repay its start. */
bool cpu_first_count_run(cpu_first *owner, double lost_seconds);

#endif
