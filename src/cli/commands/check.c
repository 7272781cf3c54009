/* None of the user's code runs in this process, which opens no device. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/check/report.h"
#include "cli/commands/commands.h"
#include "cli/common/own_filters.h"
#include "io/common/chain_text.h"
#include "io/files/file.h"
#include "io/sample.h"

typedef struct checking {
    const invocation *call;
    fsc_chain *chain; /* the one stage */
    fsc_chain *reference;
    image picture;
    trial *runner;
    uint8_t *faults; /* the picture's map, unless the filter failed on it */
    check_report report;
} checking;

static fsc_status set_value(fsc_chain *chain, const char *text, fsc_error *error)
{
    const char *equals = strchr(text, '=');
    if (!equals) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--set must be NAME=VALUE, as in radius=4, not \"%s\"", text);
    }
    char name[2 * FSC_MAX_NAME_LENGTH];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    if (fsc_chain_set_text(chain, 0, name, equals + 1, error) != FSC_OK) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "--set: %s", error->message);
    }
    return fsc_chain_enabled(chain, 0) && !fsc_chain_input_name(chain, 0)
               ? FSC_OK
               : fsc_fail(error, FSC_ERROR_CONFIG, "--set is only for the filter's parameters");
}

static fsc_status make_chains(checking *work, fsc_error *error)
{
    const arguments *given = &work->call->arguments;
    fsc_filter_set *set = filter_files_set(work->call->chain_request.filters);
    filter_file *file;
    if (image_has_known_extension(given->operands[0])) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "the filter comes before the image: filterscope check FILE.cu [IMAGE]");
    }
    if (command_load_filter(work->call, given->operands[0], &file, error) ||
        fsc_chain_parse_with(set, file->filter->name, &work->chain, error)) {
        return error->status;
    }
    work->report.filter = file->filter;
    for (int index = 0; arguments_text_at(given, "set", index); index++) {
        if (set_value(work->chain, arguments_text_at(given, "set", index), error) != FSC_OK) {
            return error->status;
        }
    }
    const char *against = arguments_text(given, "against");
    if (against && fsc_chain_parse_with(set, against, &work->reference, error) != FSC_OK) {
        const fsc_status status = filter_files_explain(error->status, error);
        return fsc_fail(error, status, "--against: %s", error->message);
    }
    return chain_text_make(work->chain, &work->report.spec, error);
}

static fsc_status describe(const checking *work, const fsc_chain *chain, fsc_result *result,
                           fsc_error *error)
{
    const fsc_run_options options = {.size = sizeof options, .source_units = work->picture.units};
    *result = (fsc_result){.size = sizeof *result};
    return fsc_describe_result(chain, &work->picture.frame, &options, result, error);
}

/* Two results are compared in colour, at the depth and in the range of the coarser. */
static fsc_status choose_common_shape(const checking *work, fsc_input *shape, fsc_error *error)
{
    fsc_result own;
    fsc_result other;
    if (describe(work, work->chain, &own, error) != FSC_OK) {
        return error->status;
    }
    if (describe(work, work->reference, &other, error) != FSC_OK) {
        return fsc_fail(error, error->status, "--against: %s", error->message);
    }
    if (other.width != own.width || other.height != own.height) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--against gives %dx%d, but the filter gives %dx%d", other.width,
                        other.height, own.width, own.height);
    }
    const fsc_result *coarser =
        fsc_format_sample(other.format) < fsc_format_sample(own.format) ? &other : &own;
    const fsc_format format = fsc_format_of(FSC_LAYOUT_RGBA, fsc_format_sample(coarser->format));
    *shape = (fsc_input){.frame = {.width = own.width, .height = own.height, .format = format},
                         .units = coarser->units};
    return FSC_OK;
}

/* A crash or an endless loop of the filter is a finding, where any other failure is an error. */
static bool report_if_finding(checking *work, int image_index, const fsc_error *failure)
{
    const bool is_finding =
        (failure->status == FSC_ERROR_DEVICE || failure->status == FSC_ERROR_LIMIT) &&
        trial_failed_stage(work->runner) == 0;
    if (is_finding) {
        check_report_failure(&work->report, image_index, failure);
    }
    return is_finding;
}

/* Such a finding sets `*stopped`. */
static fsc_status check_frame(checking *work, const fsc_frame *frame, bool *stopped,
                              fsc_error *error)
{
    check_report *report = &work->report;
    const bool first = report->image_count == 0;
    report->images[report->image_count++] =
        (fsc_frame){.width = frame->width, .height = frame->height, .format = frame->format};
    const trial_request request =
        own_filters_request(work->call, work->chain, frame, &work->picture.units, NULL);
    trial_findings found;
    const fsc_status status = trial_check(work->runner, &request, 0, &found, error);
    if (first) {
        if (*trial_fallback_reason(work->runner)) {
            command_note("using the CPU: %s", trial_fallback_reason(work->runner));
        }
        own_filters_print_messages(work->runner);
        snprintf(report->device, sizeof report->device, "%s", trial_device_name(work->runner));
        work->faults = found.map;
    } else {
        free(found.map);
    }
    check_report_findings(report, &found);
    *stopped = status != FSC_OK && report_if_finding(work, report->image_count - 1, error);
    return *stopped ? FSC_OK : status;
}

static fsc_status check_sizes(checking *work, fsc_error *error)
{
    bool stopped;
    fsc_status status = check_frame(work, &work->picture.frame, &stopped, error);
    for (int index = 0; index < CHECK_NOISE_SIZES && status == FSC_OK && !stopped; index++) {
        fsc_frame noise = {0};
        status = check_noise_create(&work->picture, index, &noise, error);
        if (status == FSC_OK) {
            status = check_frame(work, &noise, &stopped, error);
        }
        fsc_frame_destroy(&noise);
    }
    return status;
}

/* `result` starts with no pixels, and gets them. */
static fsc_status time_chain(checking *work, const fsc_chain *chain, fsc_input *result,
                             double *median_ms, fsc_error *error)
{
    fsc_frame *frame = &result->frame;
    if (fsc_frame_create_as(NULL, frame->width, frame->height, frame->format, FSC_MEMORY_HOST,
                            frame, error) != FSC_OK) {
        return error->status;
    }
    const trial_request request =
        own_filters_request(work->call, chain, &work->picture.frame, &work->picture.units, NULL);
    const fsc_status status = trial_time(work->runner, &request, result, median_ms, error);
    if (status != FSC_OK) {
        own_filters_print_messages(work->runner);
    }
    return status;
}

/* How far in from the edge a rule for the border can matter, or 0 if that has no limit. */
static int halo_of(const fsc_chain *chain, fsc_sample sample)
{
    int sum = 0;
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        const int halo = fsc_chain_halo_on(chain, stage, sample);
        if (halo == FSC_HALO_WHOLE_FRAME) {
            return 0;
        }
        sum += halo;
    }
    return sum;
}

static fsc_status compare(checking *work, const fsc_input *shape, fsc_error *error)
{
    check_report *report = &work->report;
    fsc_input own = *shape;
    fsc_input other = *shape;
    /* With no guards around the image, an access outside it may now crash. */
    const fsc_status status = time_chain(work, work->chain, &own, &report->median_ms, error);
    const bool stopped = status != FSC_OK && report_if_finding(work, 0, error);
    const bool failed =
        status != FSC_OK || time_chain(work, work->reference, &other, &report->against_ms, error);
    if (!failed) {
        const fsc_range range = shape->units.range;
        const check_comparison found = check_compare(&own.frame, &other.frame, range, work->faults);
        const int halo = halo_of(work->reference, fsc_format_sample(work->picture.frame.format));
        check_report_comparison(report, arguments_text(&work->call->arguments, "against"), halo,
                                range, &found);
    }
    fsc_frame_destroy(&own.frame);
    fsc_frame_destroy(&other.frame);
    return failed && !stopped ? error->status : FSC_OK;
}

static fsc_status examine(checking *work, fsc_error *error)
{
    const invocation *call = work->call;
    const char *path = call->arguments.operand_count > 1 ? call->arguments.operands[1] : NULL;
    work->report.image = path ? file_input_name(path) : SAMPLE_NAME;
    if (make_chains(work, error) || trial_create(call->devices, &work->runner, error)) {
        return error->status;
    }
    trial_warm_up(work->runner);
    fsc_input shape = {0};
    const bool failed = command_load_image(call, path, &work->picture, error) ||
                        (work->reference && choose_common_shape(work, &shape, error)) ||
                        check_sizes(work, error) ||
                        (work->reference && work->faults && compare(work, &shape, error));
    return failed ? error->status : FSC_OK;
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    checking work = {.call = call};
    const check_report *report = &work.report;
    fsc_status status = examine(&work, error);
    if (status == FSC_OK && arguments_has(&call->arguments, "json")) {
        status = check_print_json(report, error);
    } else if (status == FSC_OK) {
        check_print_text(report);
    }
    if (status == FSC_OK && report->finding_count > 0) {
        status = fsc_fail(error, FSC_ERROR_DEVICE, "the filter %s has %d finding%s",
                          report->filter->name, report->finding_count,
                          report->finding_count == 1 ? "" : "s");
    }
    trial_destroy(work.runner);
    free(work.faults);
    free(work.report.spec);
    image_destroy(&work.picture);
    fsc_chain_destroy(work.chain);
    fsc_chain_destroy(work.reference);
    return status;
}

static const option options[] = {
    {"against", 0, "SPEC", "compare the result with this chain's, and time both", false},
    {"set", 0, "NAME=VALUE", "a value for one of the filter's parameters", true},
    {"json", 0, NULL, "print JSON in place of the text", false},
    {0}};

const command check_command = {
    .name = "check",
    .operands = "FILE.cu [IMAGE]",
    .summary = "find the faults in a filter of your own",
    .description = "Runs your filter in a child process, on the image or the sample and then on "
                   "noise of awkward sizes. It looks for access outside the image, pixels that are "
                   "never written, results that change from run to run, crashes and endless loops. "
                   "A finding, or any difference from --against, makes the exit code 1.",
    .examples = "filterscope check mine.cu\n"
                "filterscope check sobel.cu photo.jpg --against sobel\n"
                "filterscope check blur.cu --set radius=4 --against box=4 --json\n",
    .shared =
        COMMAND_TAKES_LOAD | COMMAND_TAKES_DEVICE | COMMAND_TAKES_AS_STORED | COMMAND_TAKES_WHITE,
    .options = options,
    .least_operands = 1,
    .most_operands = 2,
    .run = run,
};
