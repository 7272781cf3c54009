/* Times runs of a chain as a program would make them: queued back to back through the public API,
 * on frames that are already on the device and are too many to stay in its cache. */
#ifndef CLI_BENCH_TIMING_H
#define CLI_BENCH_TIMING_H

#include <filterscope/context.h>

typedef struct bench_run_limits {
    int least_runs;
    int most_runs;
    double seconds; /* runs stop after this long, but not before `least_runs` */
    /* Called between batches of runs. */
    void (*progress)(void *data);
    void *progress_data;
} bench_run_limits;

typedef struct bench_timing {
    int runs;
    double median_ms;
    double p99_ms;
} bench_timing;

/* Pairs of a source and a destination, which runs use in rotation. */
typedef struct bench_buffers {
    fsc_context *context;
    fsc_frame *sources;
    fsc_frame *destinations;
    fsc_units units; /* of the sources */
    int pairs;
    int last; /* the pair that ran last */
} bench_buffers;

/* Makes pairs of frames that add up to 500 MB: fewer if that is over `most_pairs`, or if memory
 * runs out. Destinations are like `model`, and so are sources but for their format. Destroy them
 * whether this fails or not. */
fsc_status bench_buffers_create(fsc_context *context, const fsc_frame *model,
                                fsc_format source_format, int most_pairs, bench_buffers *buffers,
                                fsc_error *error);
void bench_buffers_destroy(bench_buffers *buffers);

/* Copies `input` into every frame, so that no earlier result can pass for a new one. */
fsc_status bench_buffers_load(bench_buffers *buffers, const fsc_frame *input,
                              const fsc_units *units, fsc_error *error);

/* A NULL chain copies. */
fsc_status bench_time_chain(bench_buffers *buffers, const fsc_chain *chain,
                            const bench_run_limits *limits, bench_timing *timing, fsc_error *error);

#endif
