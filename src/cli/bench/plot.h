/* Draws what `bench` measured as an SVG chart: a bar for each row, as long as its median, with a
 * whisker to its p99. */
#ifndef CLI_BENCH_PLOT_H
#define CLI_BENCH_PLOT_H

#include "cli/bench/report.h"

fsc_status bench_save_plot(const bench_report *report, const char *path, fsc_error *error);

#endif
