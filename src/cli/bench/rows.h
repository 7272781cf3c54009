/* Chooses what `bench` times. */
#ifndef CLI_BENCH_ROWS_H
#define CLI_BENCH_ROWS_H

#include "cli/bench/report.h"

/* Gives the report, which has its format, rows for the copy, the chain and its stages; with `all`
 * for every filter; and with `transfers` for upload and read-back. Destroy them whether this fails
 * or not. */
fsc_status bench_rows_list(bench_report *report, const fsc_chain *chain, bool all, bool transfers,
                           fsc_error *error);
void bench_rows_destroy(bench_report *report);

#endif
