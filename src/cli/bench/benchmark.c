#include "cli/bench/benchmark.h"

#include <stdlib.h>
#include <string.h>

#include "cli/bench/rows.h"
#include "cli/common/own_filters.h"
#include "cli/common/samples.h"
#include "cli/common/self_check.h"

enum { LEAST_RUNS = 10, LEAST_BUDGET_RUNS = 100, MOST_RUNS = 1000, BLANK_BYTE = 0x5A };

static const double seconds_a_row = 0.4;

static void show_progress(void *data)
{
    benchmark *bench = data;
    terminal_status_show(&bench->status, bench->current_row, bench->report.row_count,
                         bench_row_title(&bench->report.rows[bench->current_row]).text);
}

void benchmark_set_runs(benchmark *bench, int runs)
{
    bench->limits = (bench_run_limits){.least_runs = runs ? runs : LEAST_RUNS,
                                       .most_runs = runs ? runs : MOST_RUNS,
                                       .seconds = seconds_a_row,
                                       .progress = show_progress,
                                       .progress_data = bench};
}

/* Readies the device's buffers, and the pinned frame that results come back to, for a row. */
static fsc_status prepare_frames(benchmark *bench, bench_row *row, const bench_operands *operands,
                                 const fsc_frame *shape, fsc_error *error)
{
    fsc_frame *result = &bench->result;
    const int runs = bench->limits.most_runs;
    if (samples_remake_frame(bench->context, shape->width, shape->height, shape->format,
                             FSC_MEMORY_PINNED, result, error) ||
        bench_buffers_fit(&bench->buffers, operands, result,
                          runs < MOST_RUNS ? runs + 1 : MOST_RUNS, error)) {
        return error->status;
    }
    const fsc_frame *source = &operands->images->frame;
    row->reads = source->format;
    row->writes = result->format;
    row->result_width = result->width;
    row->result_height = result->height;
    row->pixels = (double)source->width * source->height;
    row->bytes = bench_pair_bytes(operands, result) / (bench_is_transfer(row) ? 2 : 1);
    bench->report.pairs = row->kind == BENCH_COPY ? bench->buffers.pairs : bench->report.pairs;
    memset(result->pixels, BLANK_BYTE,
           result->stride * (size_t)result->height * (size_t)samples_plane_count(result->format));
    return bench_buffers_load(&bench->buffers, operands, result, error);
}

static fsc_status time_transfer(benchmark *bench, bench_row *row, fsc_error *error)
{
    const bench_operands operands = {{bench->images.source}, 1};
    if (prepare_frames(bench, row, &operands, &operands.images->frame, error) != FSC_OK) {
        return error->status;
    }
    const bool upload = row->kind == BENCH_UPLOAD;
    bench_operands on_host = {{{.frame = bench->result}}, 1};
    bench_buffers transfer = {.context = bench->context,
                              .sources = upload ? &on_host : bench->buffers.sources,
                              .destinations = upload ? bench->buffers.destinations : &bench->result,
                              .pairs = 1};
    return bench_time_chain(&transfer, NULL, &bench->limits, &row->timing, error);
}

static bool meets_floats(const fsc_chain *chain, const bench_operands *operands)
{
    const fsc_frame *source = &operands->images->frame;
    bool floats = fsc_format_sample(source->format) == FSC_SAMPLE_F32;
    fsc_run_options options = bench_operands_options(operands);
    while (++options.stage_count <= fsc_chain_length(chain)) {
        fsc_result result = {.size = sizeof result};
        floats |= fsc_describe_result(chain, source, &options, &result, NULL) == FSC_OK &&
                  fsc_format_sample(result.format) == FSC_SAMPLE_F32;
    }
    return floats;
}

/* Floats may differ between devices in their last bits, which a later threshold turns into whole
 * levels. So a chain through floats is held to the device's own stages, as each is to the CPU. */
static fsc_context *reference_for(const benchmark *bench, const bench_row *row,
                                  const bench_operands *operands)
{
    return row->kind == BENCH_CHAIN && meets_floats(row->chain, operands) ? bench->context
                                                                          : bench->cpu;
}

static fsc_status find_operands(benchmark *bench, bench_row *row, bench_operands *operands,
                                fsc_error *error)
{
    if (row->kind == BENCH_STAGE) {
        return bench_operands_of_stage(&bench->images, row->stage, row->chain, operands, error);
    }
    *operands = bench_operands_of_chain(&bench->images);
    operands->count = row->kind == BENCH_CHAIN ? operands->count : 1;
    return FSC_OK;
}

/* A result has its own size and type of sample, and the source's layout if that can hold it. */
static fsc_frame shape_of(const fsc_result *result, fsc_format source)
{
    const fsc_layout own = fsc_format_layout(result->format);
    const fsc_layout layout = fsc_format_layout(source);
    return (fsc_frame){.width = result->width,
                       .height = result->height,
                       .format = fsc_format_of(layout == FSC_LAYOUT_GREY ? own : layout,
                                               fsc_format_sample(result->format))};
}

static fsc_status time_filtering(benchmark *bench, bench_row *row, fsc_error *error)
{
    bench_buffers *buffers = &bench->buffers;
    bench_run_limits limits = bench->limits;
    if (row->kind == BENCH_CHAIN && bench->report.budget_ms > 0 &&
        limits.least_runs < limits.most_runs) {
        limits.least_runs = LEAST_BUDGET_RUNS;
    }
    bench_operands operands;
    if (find_operands(bench, row, &operands, error) != FSC_OK) {
        return error->status;
    }
    const fsc_frame *source = &operands.images->frame;
    const fsc_run_options options = bench_operands_options(&operands);
    fsc_result result = {.size = sizeof result};
    if (fsc_describe_result(row->chain, source, &options, &result, error) != FSC_OK) {
        return error->status;
    }
    const fsc_frame shape = shape_of(&result, source->format);
    if (prepare_frames(bench, row, &operands, &shape, error) ||
        bench_time_chain(buffers, row->chain, &limits, &row->timing, error) ||
        fsc_run(bench->context, NULL, &buffers->destinations[buffers->last], &bench->result, NULL,
                error) ||
        (bench_is_compared(row) &&
         self_check_result(reference_for(bench, row, &operands), row->chain, source, &options,
                           &bench->result, error))) {
        return error->status;
    }
    const fsc_input output = {.frame = bench->result, .units = result.units};
    return row->kind == BENCH_STAGE
               ? bench_images_keep(&bench->images, row->stage, &output, bench->cpu, error)
               : FSC_OK;
}

fsc_status benchmark_time_rows(benchmark *bench, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int index = 0; index < bench->report.row_count && status == FSC_OK; index++) {
        bench_row *row = &bench->report.rows[index];
        bench->current_row = index;
        show_progress(bench);
        status = (bench_is_transfer(row) ? time_transfer : time_filtering)(bench, row, error);
        if (status != FSC_OK) {
            fsc_fail(error, status, "%s: %s", bench_row_title(row).text, error->message);
        }
    }
    terminal_status_clear(&bench->status);
    return status;
}

fsc_status benchmark_explain(benchmark *bench, fsc_error *error)
{
    bench_report *report = &bench->report;
    const fsc_chain *chain = report->whole->chain;
    const bench_operands operands = bench_operands_of_chain(&bench->images);
    const fsc_run_options options = bench_operands_options(&operands);
    const fsc_frame *source = &operands.images->frame;
    const fsc_frame destination = {.width = report->whole->result_width,
                                   .height = report->whole->result_height,
                                   .format = report->whole->writes};
    int count = 0;
    if (fsc_explain_run(bench->context, chain, source, &destination, &options, NULL, 0, &count,
                        error)) {
        return error->status;
    }
    report->passes = calloc((size_t)count + 1, sizeof *report->passes);
    if (!report->passes) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the benchmark");
    }
    return fsc_explain_run(bench->context, chain, source, &destination, &options, report->passes,
                           count, &report->pass_count, error);
}

void benchmark_destroy(benchmark *bench)
{
    bench_rows_destroy(&bench->report);
    free(bench->report.passes);
    bench_buffers_destroy(&bench->buffers);
    bench_images_destroy(&bench->images);
    fsc_frame_destroy(&bench->result);
    fsc_context_destroy(bench->context);
    fsc_context_destroy(bench->cpu);
    chain_source_destroy(&bench->chains);
}
