/* Times a report's rows one after another, and checks each result that was timed. */
#ifndef CLI_BENCH_BENCHMARK_H
#define CLI_BENCH_BENCHMARK_H

#include "cli/bench/report.h"
#include "cli/common/terminal.h"
#include "io/chain_source.h"

typedef struct benchmark {
    bench_report report;
    bench_run_limits limits;
    chain_source chains;
    fsc_context *context;
    fsc_context *cpu;
    bench_buffers buffers;
    bench_images images;
    fsc_frame result; /* pinned */
    terminal_status status;
    int current_row;
    const char *plot; /* NULL if there is none, or it cannot be written */
} benchmark;

/* Of each row; 0 is as many as suit its speed. */
void benchmark_set_runs(benchmark *bench, int runs);
fsc_status benchmark_time_rows(benchmark *bench, fsc_error *error);
/* Fills in the report's passes, once its rows are timed. */
fsc_status benchmark_explain(benchmark *bench, fsc_error *error);
void benchmark_destroy(benchmark *bench);

#endif
