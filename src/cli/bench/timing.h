/* Times runs of a chain as a program would make them: queued back to back through the public API,
 * on frames that are already on the device and are too many to stay in its cache. */
#ifndef CLI_BENCH_TIMING_H
#define CLI_BENCH_TIMING_H

#include <filterscope/context.h>

typedef struct bench_effort {
    int least_runs;
    int most_runs;
    double seconds; /* runs stop after this long, once there have been the least */
    /* Called between batches of runs. */
    void (*progress)(void *data);
    void *progress_data;
} bench_effort;

typedef struct bench_timing {
    int runs;
    double median_ms;
    double p99_ms;
} bench_timing;

typedef struct bench_rig {
    fsc_context *context;
    fsc_frame *sources;
    fsc_frame *destinations;
    int pairs;
    int last; /* the pair that ran last */
} bench_rig;

/* Makes pairs of frames that add up to 500 MB: fewer if that is over `most_pairs`, or if memory
 * runs out. Destroy the rig whether this fails or not. */
fsc_status bench_rig_create(fsc_context *context, int width, int height, int most_pairs,
                            bench_rig *rig, fsc_error *error);
void bench_rig_destroy(bench_rig *rig);

/* Copies `input` into every frame, so that no earlier result can pass for a new one. */
fsc_status bench_rig_load(bench_rig *rig, const fsc_frame *input, fsc_error *error);

/* A NULL chain copies. */
fsc_status bench_rig_time(bench_rig *rig, const fsc_chain *chain, const bench_effort *effort,
                          bench_timing *timing, fsc_error *error);

#endif
