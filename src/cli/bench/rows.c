#include "cli/bench/rows.h"

#include <stdlib.h>
#include <string.h>

#include "cli/common/trial_specs.h"
#include "io/common/chain_text.h"

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the benchmark");
}

static fsc_status add_row(bench_report *report, bench_kind kind, int stage, const char *label,
                          fsc_error *error)
{
    bench_row *row = &report->rows[report->row_count++];
    *row = (bench_row){.kind = kind, .stage = stage, .label = strdup(label)};
    if (!row->label) {
        return out_of_memory(error);
    }
    if (kind == BENCH_CHAIN) {
        report->whole = row;
    }
    return kind == BENCH_COPY || bench_is_transfer(row)
               ? FSC_OK
               : fsc_chain_parse_with(report->filters, label, &row->chain, error);
}

static fsc_status add_chain_rows(bench_report *report, const fsc_chain *chain, fsc_error *error)
{
    const int length = fsc_chain_length(chain);
    fsc_status status = FSC_OK;
    for (int stage = 0; stage <= length && status == FSC_OK; stage++) {
        const bool whole = stage == length;
        char *spec = NULL;
        status = whole ? chain_text_make(chain, &spec, error)
                       : chain_text_make_stage(chain, stage, &spec, error);
        if (status == FSC_OK && (whole || fsc_chain_enabled(chain, stage))) {
            status = add_row(report, whole ? BENCH_CHAIN : BENCH_STAGE, stage, spec, error);
        }
        free(spec);
    }
    return status;
}

fsc_status bench_rows_list(bench_report *report, const fsc_chain *chain, bool all, bool transfers,
                           fsc_error *error)
{
    enum { OTHER_ROWS = 4 };
    report->rows =
        calloc((size_t)fsc_filter_count() + FSC_MAX_STAGES + OTHER_ROWS, sizeof *report->rows);
    if (!report->rows) {
        return out_of_memory(error);
    }
    const fsc_frame source = {
        .width = report->width, .height = report->height, .format = report->format};
    fsc_status status = add_row(report, BENCH_COPY, 0, "copy", error);
    if (status == FSC_OK) {
        status = add_chain_rows(report, chain, error);
    }
    for (int index = 0; all && index < fsc_filter_count() && status == FSC_OK; index++) {
        status = add_row(report, BENCH_FILTER, 0,
                         trial_spec_for(fsc_filter_at(index), &source).text, error);
    }
    if (status != FSC_OK || !transfers) {
        return status;
    }
    status = add_row(report, BENCH_UPLOAD, 0, "upload", error);
    return status == FSC_OK ? add_row(report, BENCH_READ_BACK, 0, "read-back", error) : status;
}

void bench_rows_destroy(bench_report *report)
{
    for (int index = 0; index < report->row_count; index++) {
        fsc_chain_destroy(report->rows[index].chain);
        free(report->rows[index].label);
    }
    free(report->rows);
}
