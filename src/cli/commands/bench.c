#include <stdlib.h>

#include "cli/bench/input.h"
#include "cli/bench/plot.h"
#include "cli/bench/rows.h"
#include "cli/commands/commands.h"
#include "cli/common/samples.h"
#include "cli/common/self_check.h"
#include "cli/common/terminal.h"
#include "io/files/file.h"
#include "io/sample.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

enum { LEAST_RUNS = 10, LEAST_BUDGET_RUNS = 100, MOST_RUNS = 1000, RUN_LIMIT = 1000000 };

static const double seconds_a_row = 0.4;

typedef struct benchmark {
    bench_report report;
    bench_run_limits limits;
    chain_source chains;
    fsc_context *context;
    fsc_context *cpu;
    bench_buffers buffers;
    bench_input input;
    bench_input stage_input; /* what the stages so far made of it; zeroed before the first */
    fsc_frame result;        /* pinned */
    terminal_status status;
    int current_row;
    const char *plot; /* NULL if there is none, or it cannot be written */
} benchmark;

static void show_progress(void *data)
{
    benchmark *bench = data;
    terminal_status_show(&bench->status, bench->current_row, bench->report.row_count,
                         bench_row_title(&bench->report.rows[bench->current_row]).text);
}

static fsc_status read_options(const arguments *given, benchmark *bench, fsc_error *error)
{
    bench_report *report = &bench->report;
    const char *plot = arguments_text(given, "plot");
    int runs = 0;
    if (arguments_integer(given, "runs", 1, RUN_LIMIT, &runs, error) ||
        arguments_real(given, "budget", 1e-6, 1e6, &report->budget_ms, error)) {
        return FSC_ERROR_CONFIG;
    }
    if (plot && !os_same_name(os_path_extension(plot), "svg")) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--plot draws SVG, so \"%s\" must end in .svg",
                        plot);
    }
    bench->limits = (bench_run_limits){.least_runs = runs ? runs : LEAST_RUNS,
                                       .most_runs = runs ? runs : MOST_RUNS,
                                       .seconds = seconds_a_row,
                                       .progress = show_progress,
                                       .progress_data = bench};
    return FSC_OK;
}

/* Readies the device's buffers, and the pinned frame that results come back to, for a row. */
static fsc_status prepare_frames(benchmark *bench, const bench_row *row, fsc_error *error)
{
    bench_report *report = &bench->report;
    bench_buffers *buffers = &bench->buffers;
    if (buffers->pairs > 0 && buffers->sources->format == row->reads &&
        buffers->destinations->format == row->writes) {
        return FSC_OK;
    }
    const int runs = bench->limits.most_runs;
    bench_buffers_destroy(buffers);
    if (samples_remake_frame(bench->context, report->width, report->height, row->writes,
                             FSC_MEMORY_PINNED, &bench->result, error) ||
        bench_buffers_create(bench->context, &bench->result, row->reads,
                             runs < MOST_RUNS ? runs + 1 : MOST_RUNS, buffers, error)) {
        return error->status;
    }
    report->pairs = row->kind == BENCH_COPY ? buffers->pairs : report->pairs;
    return FSC_OK;
}

static fsc_status time_transfer(benchmark *bench, bench_row *row, fsc_error *error)
{
    if (prepare_frames(bench, row, error) != FSC_OK) {
        return error->status;
    }
    const bool upload = row->kind == BENCH_UPLOAD;
    bench_buffers transfer = {.context = bench->context,
                              .sources = upload ? &bench->result : bench->buffers.sources,
                              .destinations = upload ? bench->buffers.sources : &bench->result,
                              .pairs = 1};
    return bench_time_chain(&transfer, NULL, &bench->limits, &row->timing, error);
}

/* Floats may differ between devices in their last bits, which a later threshold turns into whole
 * levels. So a chain through floats is held to the device's own stages, as each is to the CPU. */
static fsc_context *reference_for(const benchmark *bench, const bench_row *row)
{
    const bool through_floats =
        row->kind == BENCH_CHAIN && (fsc_format_sample(row->reads) == FSC_SAMPLE_F32 ||
                                     samples_deepest_in(row->chain) == FSC_SAMPLE_F32);
    return through_floats ? bench->context : bench->cpu;
}

static fsc_status keep_for_next_stage(benchmark *bench, const fsc_units *units, fsc_error *error)
{
    const fsc_frame *result = &bench->result;
    fsc_frame *kept = &bench->stage_input.frame;
    bench->stage_input.units = *units;
    const fsc_status status = samples_remake_frame(NULL, result->width, result->height,
                                                   result->format, FSC_MEMORY_HOST, kept, error);
    return status == FSC_OK ? fsc_run(bench->cpu, NULL, result, kept, NULL, error) : status;
}

/* A stage is timed on what it really gets: the result of the stages before it. A result has its
 * own type of sample, and the layout of the source. */
static fsc_status time_filtering(benchmark *bench, bench_row *row, fsc_error *error)
{
    bench_buffers *buffers = &bench->buffers;
    const bench_input *input = row->kind == BENCH_STAGE && bench->stage_input.frame.pixels
                                   ? &bench->stage_input
                                   : &bench->input;
    bench_run_limits limits = bench->limits;
    if (row->kind == BENCH_CHAIN && bench->report.budget_ms > 0 &&
        limits.least_runs < limits.most_runs) {
        limits.least_runs = LEAST_BUDGET_RUNS;
    }
    fsc_result result;
    if (samples_describe_result(row->chain, &input->frame, &input->units, &result, error)) {
        return error->status;
    }
    row->reads = input->frame.format;
    row->writes = fsc_format_of(fsc_format_layout(row->reads), fsc_format_sample(result.format));
    if (prepare_frames(bench, row, error) ||
        bench_buffers_load(buffers, &input->frame, &input->units, error) ||
        bench_time_chain(buffers, row->chain, &limits, &row->timing, error) ||
        fsc_run(bench->context, NULL, &buffers->destinations[buffers->last], &bench->result, NULL,
                error) ||
        self_check_result(reference_for(bench, row), row->chain, &input->frame, &input->units,
                          &bench->result, error)) {
        return error->status;
    }
    return row->kind == BENCH_STAGE ? keep_for_next_stage(bench, &result.units, error) : FSC_OK;
}

static fsc_status time_rows(benchmark *bench, fsc_error *error)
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

static fsc_status explain(benchmark *bench, fsc_error *error)
{
    bench_report *report = &bench->report;
    const fsc_chain *chain = report->whole->chain;
    const fsc_run_options options = {.size = sizeof options, .source_units = bench->input.units};
    const fsc_frame *source = &bench->input.frame;
    fsc_frame destination = *source;
    destination.pixels = NULL;
    destination.format = report->whole->writes;
    destination.stride = (size_t)source->width * fsc_format_pixel_bytes(destination.format);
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

/* The table is still worth having, so the run goes on; the user can stop it at once. */
static void check_plot(const arguments *given, benchmark *bench)
{
    fsc_error cause;
    bench->plot = arguments_text(given, "plot");
    if (bench->plot && file_check_writable(bench->plot, &cause) != FSC_OK) {
        command_note("%s; timing with no plot", cause.message);
        bench->plot = NULL;
    }
}

static fsc_status measure(const invocation *call, benchmark *bench, fsc_error *error)
{
    if (read_options(&call->arguments, bench, error) != FSC_OK) {
        return FSC_ERROR_CONFIG;
    }
    if (chain_source_load(&call->chain_request, &bench->chains, error) != FSC_OK) {
        return error->status;
    }
    check_plot(&call->arguments, bench);
    if (self_check_open_cpu(&bench->cpu, error) ||
        bench_input_load(call, bench->cpu, &bench->input, error) ||
        command_open_context(call, 0, &bench->context, error)) {
        return error->status;
    }
    bench_report *report = &bench->report;
    report->device = fsc_context_name(bench->context);
    report->image = call->arguments.operands[0] ? call->arguments.operands[0] : SAMPLE_NAME;
    report->chain_name = chain_source_name(&bench->chains);
    report->width = bench->input.frame.width;
    report->height = bench->input.frame.height;
    report->format = bench->input.frame.format;
    if (bench_rows_list(report, chain_source_chain(&bench->chains),
                        arguments_has(&call->arguments, "all"),
                        fsc_context_memory(bench->context) == FSC_MEMORY_CUDA, error) ||
        time_rows(bench, error)) {
        return error->status;
    }
    return explain(bench, error);
}

static fsc_status present(const arguments *given, const benchmark *bench, fsc_error *error)
{
    const bench_report *report = &bench->report;
    if (!arguments_has(given, "json")) {
        bench_print_table(report);
    } else if (bench_print_json(report, error) != FSC_OK) {
        return error->status;
    }
    if (!bench->plot && arguments_has(given, "plot")) {
        return fsc_fail(error, FSC_ERROR_IO, "the plot was not saved");
    }
    const fsc_status status = bench->plot ? bench_save_plot(report, bench->plot, error) : FSC_OK;
    if (status == FSC_OK && bench_is_over_budget(report)) {
        return fsc_fail(error, FSC_ERROR_LIMIT,
                        "the chain's p99 of %.4g ms is over the budget of %g ms",
                        report->whole->timing.p99_ms, report->budget_ms);
    }
    return status;
}

static void destroy(benchmark *bench)
{
    bench_rows_destroy(&bench->report);
    free(bench->report.passes);
    bench_buffers_destroy(&bench->buffers);
    fsc_frame_destroy(&bench->input.frame);
    fsc_frame_destroy(&bench->stage_input.frame);
    fsc_frame_destroy(&bench->result);
    fsc_context_destroy(bench->context);
    fsc_context_destroy(bench->cpu);
    chain_source_destroy(&bench->chains);
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    benchmark bench = {0};
    fsc_status status = measure(call, &bench, error);
    if (status == FSC_OK) {
        status = present(&call->arguments, &bench, error);
    }
    destroy(&bench);
    return status;
}

static const option options[] = {
    {"size", 0, "WxH",
     "cut or repeat the image to this size (default: its own, and 3840x2160 for the sample)",
     false},
    {"format", 0, "NAME",
     "convert the image to this format first: grey, rgba, rgb, bgr, bgra, planar-rgb or "
     "planar-rgba, then 8, 16 or 32f, as in grey16 (default: its own, and rgba8 for the sample)",
     false},
    {"all", 0, NULL, "also time every filter", false},
    {"runs", 0, "N", "timed runs for each row (default: 10 to 1000, as fit in 0.4 s)", false},
    {"budget", 0, "MS", "exit with 1 if the chain's p99 is over this many milliseconds", false},
    {"json", 0, NULL, "print JSON in place of the table", false},
    {"plot", 0, "FILE.svg", "draw the result as a bar chart", false},
    {0}};

const command bench_command = {
    .name = "bench",
    .operands = "[IMAGE]",
    .summary = "time each stage and the whole chain",
    .description = "Times each stage alone and the whole chain as it really runs, fused, beside a "
                   "plain copy of the frame in its own format: the limit for any filter. Frames "
                   "are already on the "
                   "device; upload and read-back are timed apart. Every result that was timed is "
                   "checked against the CPU.",
    .examples = "filterscope bench -f gaussian=1,sobel,threshold\n"
                "filterscope bench --all --size 1920x1080 --plot filters.svg\n"
                "filterscope bench --format grey16 -f median=2\n"
                "filterscope bench frame.png -c chains.json --budget 2 --json\n",
    .shared =
        COMMAND_TAKES_CHAIN | COMMAND_TAKES_DEVICE | COMMAND_TAKES_AS_STORED | COMMAND_TAKES_WHITE,
    .options = options,
    .most_operands = 1,
    .run = run,
};
