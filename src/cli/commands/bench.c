#include "cli/bench/benchmark.h"
#include "cli/bench/input.h"
#include "cli/bench/plot.h"
#include "cli/bench/rows.h"
#include "cli/commands/commands.h"
#include "cli/common/further_inputs.h"
#include "cli/common/own_filters.h"
#include "cli/common/self_check.h"
#include "io/files/file.h"
#include "io/sample.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

enum { RUN_LIMIT = 1000000 };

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
    benchmark_set_runs(bench, runs);
    return FSC_OK;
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
    const device_request wanted = {call->devices, 0, trial_is_needed(bench->images.chain)};
    if (self_check_open_cpu(&bench->cpu, error) ||
        bench_input_load(call, bench->cpu, &bench->images, error) ||
        check_chain(call, &bench->images, error) ||
        command_open_context(wanted, &bench->context, error)) {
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
                        fsc_context_memory(bench->context) != FSC_MEMORY_HOST, error) ||
        benchmark_time_rows(bench, error)) {
        return error->status;
    }
    return benchmark_explain(bench, error);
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

static fsc_status run(const invocation *call, fsc_error *error)
{
    benchmark bench = {0};
    fsc_status status = measure(call, &bench, error);
    if (status == FSC_OK) {
        status = present(&call->arguments, &bench, error);
    }
    benchmark_destroy(&bench);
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
