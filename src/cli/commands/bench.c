#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/bench/plot.h"
#include "cli/commands/commands.h"
#include "cli/common/chain_text.h"
#include "cli/common/self_check.h"
#include "cli/common/terminal.h"
#include "io/files/file.h"
#include "io/sample.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

enum { USUAL_WIDTH = 3840, USUAL_HEIGHT = 2160 };
enum { LEAST_RUNS = 10, LEAST_BUDGET_RUNS = 100, MOST_RUNS = 1000, RUN_LIMIT = 1000000 };

static const double seconds_a_row = 0.4;

/* What --all times in place of the filters that do nothing with their default values. */
static const char *const active_specs[] = {"convolve=kernel=0 -1 0/-1 5 -1/0 -1 0",
                                           "levels=gamma=2.2"};

typedef struct benchmark {
    bench_report report;
    bench_run_limits limits;
    chain_source chains;
    fsc_context *context;
    fsc_context *cpu;
    bench_buffers buffers;
    fsc_frame input;
    fsc_frame stage_input; /* what the stages so far made of the input */
    fsc_frame result;      /* pinned */
    terminal_status status;
    int current_row;
    const char *plot; /* NULL if there is none, or it cannot be written */
} benchmark;

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the benchmark");
}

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
    if (arguments_size(given, "size", &report->width, &report->height, error) ||
        arguments_integer(given, "runs", 1, RUN_LIMIT, &runs, error) ||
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

static int mirrored(int position, int length)
{
    position %= 2 * length;
    return position < length ? position : 2 * length - 1 - position;
}

/* Scaling would smooth the detail that some filters' times depend on, so the picture is cut, or
 * repeated in mirror images. */
static void tile(const fsc_frame *picture, fsc_frame *frame)
{
    for (int y = 0; y < frame->height; y++) {
        const uint32_t *from = (const uint32_t *)picture->pixels +
                               (size_t)mirrored(y, picture->height) * (size_t)picture->width;
        uint32_t *to = (uint32_t *)frame->pixels + (size_t)y * (size_t)frame->width;
        for (int x = 0; x < frame->width; x++) {
            to[x] = from[mirrored(x, picture->width)];
        }
    }
    frame->opaque = fsc_frame_scan_opaque(frame);
}

static fsc_status load_input(const invocation *call, benchmark *bench, fsc_error *error)
{
    bench_report *report = &bench->report;
    const char *path = call->arguments.operands[0];
    fsc_frame picture;
    fsc_status status = command_load_image(call, path, &picture, error);
    report->image = path ? path : SAMPLE_NAME;
    if (report->width == 0) {
        report->width = path ? picture.width : USUAL_WIDTH;
        report->height = path ? picture.height : USUAL_HEIGHT;
    }
    if (status == FSC_OK) {
        status = fsc_frame_create(NULL, report->width, report->height, FSC_MEMORY_HOST,
                                  &bench->input, error);
    }
    if (status == FSC_OK) {
        tile(&picture, &bench->input);
    }
    fsc_frame_destroy(&picture);
    return status;
}

static fsc_status prepare_frames(benchmark *bench, fsc_error *error)
{
    bench_report *report = &bench->report;
    fsc_status status = fsc_frame_create(NULL, report->width, report->height, FSC_MEMORY_HOST,
                                         &bench->stage_input, error);
    if (status == FSC_OK) {
        status = fsc_run(bench->cpu, NULL, &bench->input, &bench->stage_input, NULL, error);
    }
    if (status == FSC_OK) {
        status = fsc_frame_create(bench->context, report->width, report->height, FSC_MEMORY_PINNED,
                                  &bench->result, error);
    }
    if (status == FSC_OK) {
        const int runs = bench->limits.most_runs;
        status =
            bench_buffers_create(bench->context, report->width, report->height,
                                 runs < MOST_RUNS ? runs + 1 : MOST_RUNS, &bench->buffers, error);
    }
    report->pairs = bench->buffers.pairs;
    return status;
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
               : fsc_chain_parse(label, &row->chain, error);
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

static const char *active_spec(const char *name)
{
    for (size_t index = 0; index < sizeof active_specs / sizeof *active_specs; index++) {
        const char *spec = active_specs[index];
        if (strncmp(spec, name, strlen(name)) == 0 && spec[strlen(name)] == '=') {
            return spec;
        }
    }
    return name;
}

static fsc_status list_rows(benchmark *bench, bool all, fsc_error *error)
{
    enum { OTHER_ROWS = 4 };
    bench_report *report = &bench->report;
    report->rows =
        calloc((size_t)fsc_filter_count() + FSC_MAX_STAGES + OTHER_ROWS, sizeof *report->rows);
    if (!report->rows) {
        return out_of_memory(error);
    }
    fsc_status status = add_row(report, BENCH_COPY, 0, "copy", error);
    if (status == FSC_OK) {
        status = add_chain_rows(report, chain_source_chain(&bench->chains), error);
    }
    for (int index = 0; all && index < fsc_filter_count() && status == FSC_OK; index++) {
        status = add_row(report, BENCH_FILTER, 0, active_spec(fsc_filter_at(index)->name), error);
    }
    if (status != FSC_OK || fsc_context_memory(bench->context) != FSC_MEMORY_CUDA) {
        return status;
    }
    status = add_row(report, BENCH_UPLOAD, 0, "upload", error);
    return status == FSC_OK ? add_row(report, BENCH_READ_BACK, 0, "read-back", error) : status;
}

static fsc_status time_transfer(benchmark *bench, bench_row *row, fsc_error *error)
{
    const bool upload = row->kind == BENCH_UPLOAD;
    bench_buffers transfer = {.context = bench->context,
                              .sources = upload ? &bench->result : bench->buffers.sources,
                              .destinations = upload ? bench->buffers.sources : &bench->result,
                              .pairs = 1};
    return bench_time_chain(&transfer, NULL, &bench->limits, &row->timing, error);
}

/* A stage is timed on what it really gets: the result of the stages before it. */
static fsc_status time_filtering(benchmark *bench, bench_row *row, fsc_error *error)
{
    bench_buffers *buffers = &bench->buffers;
    const fsc_frame *input = row->kind == BENCH_STAGE ? &bench->stage_input : &bench->input;
    bench_run_limits limits = bench->limits;
    if (row->kind == BENCH_CHAIN && bench->report.budget_ms > 0 &&
        limits.least_runs < limits.most_runs) {
        limits.least_runs = LEAST_BUDGET_RUNS;
    }
    fsc_status status = bench_buffers_load(buffers, input, error);
    if (status == FSC_OK) {
        status = bench_time_chain(buffers, row->chain, &limits, &row->timing, error);
    }
    if (status == FSC_OK) {
        status = fsc_run(bench->context, NULL, &buffers->destinations[buffers->last],
                         &bench->result, NULL, error);
    }
    if (status == FSC_OK) {
        status = self_check_result(bench->cpu, row->chain, input, &bench->result, error);
    }
    if (status == FSC_OK && row->kind == BENCH_STAGE) {
        status = fsc_run(bench->cpu, NULL, &bench->result, &bench->stage_input, NULL, error);
    }
    return status;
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
    const fsc_chain *chain = chain_source_chain(&bench->chains);
    int count = 0;
    const fsc_status status =
        fsc_explain(bench->context, chain, bench->input.opaque, NULL, 0, &count, error);
    if (status != FSC_OK) {
        return status;
    }
    report->passes = calloc((size_t)count + 1, sizeof *report->passes);
    if (!report->passes) {
        return out_of_memory(error);
    }
    return fsc_explain(bench->context, chain, bench->input.opaque, report->passes, count,
                       &report->pass_count, error);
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
    if (read_options(&call->arguments, bench, error) ||
        chain_source_load(&call->chain_request, &bench->chains, error)) {
        return error->status;
    }
    check_plot(&call->arguments, bench);
    if (load_input(call, bench, error) || command_open_context(call, 0, &bench->context, error) ||
        self_check_open_cpu(&bench->cpu, error) || prepare_frames(bench, error) ||
        list_rows(bench, arguments_has(&call->arguments, "all"), error) ||
        time_rows(bench, error) || explain(bench, error)) {
        return error->status;
    }
    bench->report.device = fsc_context_name(bench->context);
    bench->report.chain_name = chain_source_name(&bench->chains);
    return FSC_OK;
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
    for (int index = 0; index < bench->report.row_count; index++) {
        fsc_chain_destroy(bench->report.rows[index].chain);
        free(bench->report.rows[index].label);
    }
    free(bench->report.rows);
    free(bench->report.passes);
    bench_buffers_destroy(&bench->buffers);
    fsc_frame_destroy(&bench->input);
    fsc_frame_destroy(&bench->stage_input);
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
                   "plain copy of the frame: the limit for any filter. Frames are already on the "
                   "device; upload and read-back are timed apart. Every result that was timed is "
                   "checked against the CPU.",
    .examples = "filterscope bench -f gaussian=1,sobel,threshold\n"
                "filterscope bench --all --size 1920x1080 --plot filters.svg\n"
                "filterscope bench frame.png -c chains.json --budget 2 --json\n",
    .shared = COMMAND_TAKES_CHAIN | COMMAND_TAKES_DEVICE | COMMAND_TAKES_AS_STORED,
    .options = options,
    .most_operands = 1,
    .run = run,
};
