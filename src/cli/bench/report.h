/* What `bench` measured, and its table and JSON. */
#ifndef CLI_BENCH_REPORT_H
#define CLI_BENCH_REPORT_H

#include "cli/bench/timing.h"
#include "io/user_filters/trial.h"

#include <filterscope/filter_set.h>

typedef enum bench_kind {
    BENCH_COPY,
    BENCH_STAGE,
    BENCH_CHAIN,
    BENCH_FILTER,
    BENCH_UPLOAD,
    BENCH_READ_BACK
} bench_kind;

typedef struct bench_row {
    bench_kind kind;
    int stage;        /* its index in the chain, for BENCH_STAGE */
    fsc_chain *chain; /* NULL for a copy or a transfer */
    char *label;      /* a spec, where there is a chain */
    fsc_format reads;
    fsc_format writes;
    int result_width;
    int result_height;
    double pixels; /* of its source */
    double bytes;  /* of every frame that a run reads or writes; a transfer counts once */
    bench_timing timing;
} bench_row;

typedef struct bench_report {
    const char *device;
    const char *image;
    const char *chain_name;
    fsc_filter_set *filters; /* that the rows' specs may name */
    int width;
    int height;
    fsc_format format;
    int pairs;        /* of the copy's buffers */
    double budget_ms; /* 0 is none */
    bench_row *rows;  /* in the order of their kinds, so the first is the copy */
    int row_count;
    const bench_row *whole; /* the BENCH_CHAIN row */
    fsc_pass_summary *passes;
    int pass_count;
} bench_report;

static inline double bench_times_copy(const bench_report *report, const bench_row *row)
{
    return row->timing.median_ms / report->rows[0].timing.median_ms;
}

static inline bool bench_is_transfer(const bench_row *row)
{
    return row->kind == BENCH_UPLOAD || row->kind == BENCH_READ_BACK;
}

/* A raw kernel has no result on the CPU, and a portable filter's exp or sin may differ there. */
static inline bool bench_is_compared(const bench_row *row)
{
    return !trial_is_needed(row->chain);
}

static inline bool bench_is_over_budget(const bench_report *report)
{
    return report->budget_ms > 0 && report->whole->timing.p99_ms > report->budget_ms;
}

typedef struct bench_title {
    char text[48];
} bench_title;

/* A short name for a row: "2 sobel". */
bench_title bench_row_title(const bench_row *row);

void bench_print_table(const bench_report *report);
fsc_status bench_print_json(const bench_report *report, fsc_error *error);

#endif
