/* Times runs of a chain as a program would make them: queued back to back through the public API,
 * on frames that are already on the device and are too many to stay in its cache. */
#ifndef CLI_BENCH_TIMING_H
#define CLI_BENCH_TIMING_H

#include "cli/bench/operands.h"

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

/* Pairs of operands and a destination, which runs use in rotation. */
typedef struct bench_buffers {
    fsc_context *context;
    bench_operands *sources;
    fsc_frame *destinations;
    int pairs;
    int last; /* the pair that ran last */
} bench_buffers;

/* Makes pairs of frames like these that add up to 500 MB: fewer if that is over `most_pairs`, or if
 * memory runs out. It keeps those that it has if they are alike. Destroy the buffers, which start
 * zeroed but for their context, whether this fails or not. */
fsc_status bench_buffers_fit(bench_buffers *buffers, const bench_operands *operands,
                             const fsc_frame *result, int most_pairs, fsc_error *error);
void bench_buffers_destroy(bench_buffers *buffers);

/* Copies `operands` into every pair, and `blank` into every destination, so that no earlier result
 * can pass for a new one. */
fsc_status bench_buffers_load(bench_buffers *buffers, const bench_operands *operands,
                              const fsc_frame *blank, fsc_error *error);

/* The bytes of all that a run reads and writes. */
double bench_pair_bytes(const bench_operands *operands, const fsc_frame *result);

/* A NULL chain copies. */
fsc_status bench_time_chain(bench_buffers *buffers, const fsc_chain *chain,
                            const bench_run_limits *limits, bench_timing *timing, fsc_error *error);

#endif
