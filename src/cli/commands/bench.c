#include <stdlib.h>
#include <string.h>

#include "cli/bench/input.h"
#include "cli/bench/plot.h"
#include "cli/bench/rows.h"
#include "cli/commands/commands.h"
#include "cli/common/further_inputs.h"
#include "cli/common/own_filters.h"
#include "cli/common/samples.h"
#include "cli/common/self_check.h"
#include "cli/common/terminal.h"
#include "io/files/file.h"
#include "io/sample.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

enum { LEAST_RUNS = 10, LEAST_BUDGET_RUNS = 100, MOST_RUNS = 1000, RUN_LIMIT = 1000000 };
enum { BLANK_BYTE = 0x5A };

static const double seconds_a_row = 0.4;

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

/* Refuses a chain that does not suit the images, or whose loaded filters fail, before any row is
 * timed. */
static fsc_status check_chain(const invocation *call, const bench_images *images, fsc_error *error)
{
    const bench_operands operands = bench_operands_of_chain(images);
    const fsc_run_options options = bench_operands_options(&operands);
    fsc_result result = {.size = sizeof result};
    const fsc_input *source = &images->source;
    const trial_request first =
        own_filters_request(call, images->chain, &source->frame, &source->units, &images->further);
    const fsc_status status =
        fsc_describe_result(images->chain, &source->frame, &options, &result, error);
    return status == FSC_OK ? own_filters_try(call, &first, 1, error) : status;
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
    if (bench->plot && further_inputs_check_output(call, bench->plot, error) != FSC_OK) {
        return error->status;
    }
    bench->images.chain = chain_source_chain(&bench->chains);
    if (self_check_open_cpu(&bench->cpu, error) ||
        bench_input_load(call, bench->cpu, &bench->images, error) ||
        check_chain(call, &bench->images, error) ||
        command_open_context(call, 0, &bench->context, error)) {
        return error->status;
    }
    bench->buffers.context = bench->context;
    bench_report *report = &bench->report;
    report->device = fsc_context_name(bench->context);
    report->image = call->arguments.operands[0] ? call->arguments.operands[0] : SAMPLE_NAME;
    report->filters = filter_files_set(call->chain_request.filters);
    report->chain_name = chain_source_name(&bench->chains);
    report->width = bench->images.source.frame.width;
    report->height = bench->images.source.frame.height;
    report->format = bench->images.source.frame.format;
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
    bench_images_destroy(&bench->images);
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
     "cut or repeat the images to this size (default: its own, and 3840x2160 for the sample)",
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
                   "checked against the CPU, unless a filter of your own made it.",
    .examples = "filterscope bench -f gaussian=1,sobel,threshold\n"
                "filterscope bench --all --size 1920x1080 --plot filters.svg\n"
                "filterscope bench --format grey16 -f median=2\n"
                "filterscope bench frame.png -c chains.json --budget 2 --json\n",
    .shared = COMMAND_TAKES_CHAIN | COMMAND_TAKES_DEVICE | COMMAND_TAKES_AS_STORED |
              COMMAND_TAKES_WHITE | COMMAND_TAKES_WITH,
    .options = options,
    .most_operands = 1,
    .run = run,
};
