/* The parent's side of a trial. trial_child.c is the other. */
#include "io/user_filters/trial.h"
#include "io/common/chain_text.h"

#include <filterscope/filter_set.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "io/user_filters/trial_link.h"
#include "platform/clock.h"
#include "platform/crash.h"

/* Of a source with more pixels than 4K video has, trial_run sends at most that many. */
enum { MOST_WIDTH = 4096, MOST_PIXELS = MOST_WIDTH * 2160 };

/* For a step that runs none of the user's code, such as starting CUDA or compiling. */
static const double least_patience_seconds = 120;

struct trial {
    char *devices;
    os_child child;
    bool keeps_warm;
    trial_link link;
    trial_report report; /* the child's latest */
    char *messages;
};

fsc_status trial_create(const char *devices, trial **made, fsc_error *error)
{
    *made = calloc(1, sizeof **made);
    if (*made) {
        (*made)->devices = strdup(devices ? devices : "auto");
        (*made)->report.stage = -1;
    }
    if (!*made || !(*made)->devices) {
        free(*made);
        *made = NULL;
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for trying a filter");
    }
    return FSC_OK;
}

void trial_destroy(trial *runner)
{
    if (runner) {
        os_child_stop(&runner->child);
        free(runner->devices);
        free(runner->messages);
        free(runner);
    }
}

static int ensure_child(trial *runner)
{
    if (runner->child.id && os_child_has_ended(&runner->child)) {
        os_child_stop(&runner->child);
    }
    const char *const arguments[] = {"filterscope", TRIAL_CHILD_ARGUMENT, runner->devices, NULL};
    return runner->child.id ? 0 : os_child_start(arguments, &runner->child);
}

void trial_warm_up(trial *runner)
{
    runner->keeps_warm = true;
    ensure_child(runner);
}

static bool is_loaded(const fsc_chain *chain, int stage)
{
    return fsc_filter_form_of(fsc_chain_filter(chain, stage)) != FSC_FORM_BUILT_IN;
}

bool trial_covers(const fsc_chain *chain, int stage)
{
    return fsc_chain_enabled(chain, stage) && is_loaded(chain, stage);
}

bool trial_is_needed(const fsc_chain *chain)
{
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        if (trial_covers(chain, stage)) {
            return true;
        }
    }
    return false;
}

static double limit_of(const trial_request *request, trial_step step)
{
    const double seconds = request->seconds > 0 ? request->seconds : TRIAL_USUAL_SECONDS;
    return step == TRIAL_STEP_RUNNING ? seconds : fmax(seconds, least_patience_seconds);
}

static void send_image(trial_link *link, const fsc_input *image)
{
    trial_link_send_text(link, image->name ? image->name : "");
    trial_link_send(link, image, sizeof *image);
    trial_link_send_pixels(link, &image->frame);
}

static void send_order(trial_link *link, const trial_request *request, trial_order order)
{
    const fsc_chain *chain = request->chain;
    char *spec = NULL;
    if (chain_text_make(chain, &spec, NULL) != FSC_OK) {
        link->failure = ENOMEM;
        return;
    }
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        order.filter_count += is_loaded(chain, stage);
    }
    order.image_count = 1 + request->input_count;
    trial_link_send(link, &order, sizeof order);
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        if (is_loaded(chain, stage)) {
            trial_link_send_text(link, fsc_filter_file(fsc_chain_filter(chain, stage)));
            trial_link_send_text(link, fsc_filter_text(fsc_chain_filter(chain, stage)));
        }
    }
    trial_link_send_text(link, spec);
    free(spec);
    send_image(link, &request->source);
    for (int index = 0; index < request->input_count; index++) {
        send_image(link, &request->inputs[index]);
    }
}

/* Follows the child's steps up to its last report. A filter may have written over anything there,
 * so no text is taken to end where it should. */
static void await_outcome(trial *runner, const trial_request *request)
{
    trial_link *link = &runner->link;
    while (!link->failure && runner->report.step != TRIAL_STEP_DONE) {
        trial_report next;
        trial_link_receive(link, &next, sizeof next);
        if (!link->failure) {
            next.stage = fsc_chain_filter(request->chain, next.stage) ? next.stage : -1;
            next.outcome.message[sizeof next.outcome.message - 1] = '\0';
            next.device[sizeof next.device - 1] = '\0';
            next.fallback_reason[sizeof next.fallback_reason - 1] = '\0';
            runner->report = next;
            link->deadline = os_clock_seconds() + limit_of(request, next.step);
        }
    }
    runner->messages = trial_link_receive_text(link);
}

/* Returns whether the child has done the task, and will now send what that gives. */
static bool carry_out(trial *runner, const trial_request *request, trial_order order)
{
    free(runner->messages);
    runner->messages = NULL;
    runner->report = (trial_report){.step = TRIAL_STEP_PREPARING, .stage = -1};
    runner->link = (trial_link){.cancelled = request->cancelled,
                                .cancel_data = request->cancel_data,
                                .deadline = os_clock_seconds() + least_patience_seconds};
    const int cause = ensure_child(runner);
    if (cause != 0) {
        fsc_fail(&runner->report.outcome, FSC_ERROR_MEMORY,
                 "cannot start a process to try the filter in: %s", strerror(cause));
        return false;
    }
    runner->link.channel = runner->child.channel;
    send_order(&runner->link, request, order);
    await_outcome(runner, request);
    return !runner->link.failure && runner->report.outcome.status == FSC_OK;
}

static fsc_status describe_failure(const trial *runner, const trial_request *request,
                                   int signal_number, fsc_error *error)
{
    const trial_report *report = &runner->report;
    const fsc_filter *filter = fsc_chain_filter(request->chain, report->stage);
    const char *title = filter ? "the filter " : "the trial";
    const char *name = filter ? filter->name : "";
    const fsc_frame *source = &request->source.frame;
    const fsc_error *outcome = &report->outcome;
    switch (runner->link.failure) {
    case ECANCELED:
        return fsc_fail(error, FSC_ERROR_CANCELLED, "the trial was cancelled");
    case ENOMEM:
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for trying a filter");
    case EPIPE:
        return fsc_fail(error, FSC_ERROR_DEVICE, "%s%s crashed%s on an image of %dx%d: %s", title,
                        name, report->step == TRIAL_STEP_COMPILING ? " the compiler" : "",
                        source->width, source->height, os_crash_cause(signal_number));
    case ETIMEDOUT:
        return fsc_fail(error, FSC_ERROR_LIMIT,
                        "%s%s did not finish%s in %g s on an image of %dx%d: look for an endless "
                        "loop, or raise --time-limit",
                        title, name, report->step == TRIAL_STEP_COMPILING ? " compiling" : "",
                        limit_of(request, report->step), source->width, source->height);
    default:
        break;
    }
    if (!filter) {
        return fsc_fail(error, outcome->status, "%s", outcome->message);
    }
    /* It is the child that has lost its GPU, and not this process. */
    if (outcome->status == FSC_ERROR_DEVICE_LOST) {
        return fsc_fail(error, FSC_ERROR_DEVICE, "%s%s crashed on an image of %dx%d: %s", title,
                        name, source->width, source->height, outcome->message);
    }
    /* The library's refusals start with the name already. */
    if (outcome->status == FSC_ERROR_UNSUPPORTED &&
        strncmp(outcome->message, name, strlen(name)) == 0) {
        return fsc_fail(error, outcome->status, "%s%s", title, outcome->message);
    }
    return fsc_fail(error, outcome->status, "%s%s %s: %s", title, name,
                    outcome->status == FSC_ERROR_COMPILE ? "does not compile" : "cannot run",
                    outcome->message);
}

/* Gives the trial's outcome, and ends a child that can no longer be relied on. */
static fsc_status conclude(trial *runner, const trial_request *request, fsc_error *error)
{
    const fsc_status status = runner->report.outcome.status;
    if (!runner->link.failure && status == FSC_OK) {
        runner->report.stage = -1;
        return FSC_OK;
    }
    const bool sound =
        !runner->link.failure && (status == FSC_ERROR_COMPILE || status == FSC_ERROR_CONFIG ||
                                  status == FSC_ERROR_UNSUPPORTED);
    const int signal_number = sound ? 0 : os_child_stop(&runner->child);
    if (runner->keeps_warm) {
        ensure_child(runner);
    }
    return describe_failure(runner, request, signal_number, error);
}

/* The top left of a large source, if the chain can take that in its place. */
static fsc_frame affordable_part(const trial_request *request)
{
    const fsc_frame *source = &request->source.frame;
    if ((int64_t)source->width * source->height <= MOST_PIXELS) {
        return *source;
    }
    const int width = source->width < MOST_WIDTH ? source->width : MOST_WIDTH;
    const int height = source->height < MOST_PIXELS / width ? source->height : MOST_PIXELS / width;
    const fsc_run_options options = {.size = sizeof options,
                                     .source_units = request->source.units,
                                     .inputs = request->inputs,
                                     .input_count = request->input_count};
    fsc_result result = {.size = sizeof result};
    fsc_frame part;
    const bool refused = fsc_frame_crop(source, 0, 0, width, height, &part, NULL) ||
                         fsc_describe_result(request->chain, &part, &options, &result, NULL);
    return refused ? *source : part;
}

fsc_status trial_run(trial *runner, const trial_request *request, fsc_error *error)
{
    trial_request smaller = *request;
    smaller.source.frame = affordable_part(request);
    carry_out(runner, &smaller, (trial_order){.task = TRIAL_TASK_RUN});
    return conclude(runner, &smaller, error);
}

static void receive_findings(trial_link *link, trial_findings *found)
{
    trial_link_receive(link, found, sizeof *found);
    found->map = NULL;
    if (link->failure) {
        return;
    }
    if (found->count < 0 || found->count > TRIAL_MOST_FINDINGS ||
        fsc_frame_check_size(found->width, found->height, NULL) != FSC_OK) {
        link->failure = EPIPE;
        return;
    }
    for (trial_finding *each = found->list; each < found->list + found->count; each++) {
        each->summary[sizeof each->summary - 1] = '\0';
        each->advice[sizeof each->advice - 1] = '\0';
    }
    const size_t size = (size_t)found->width * (size_t)found->height;
    found->map = malloc(size);
    link->failure = found->map ? 0 : ENOMEM;
    trial_link_receive(link, found->map, size);
}

fsc_status trial_check(trial *runner, const trial_request *request, int stage,
                       trial_findings *found, fsc_error *error)
{
    *found = (trial_findings){0};
    if (carry_out(runner, request, (trial_order){.task = TRIAL_TASK_CHECK, .stage = stage})) {
        receive_findings(&runner->link, found);
    }
    const fsc_status status = conclude(runner, request, error);
    if (status != FSC_OK) {
        free(found->map);
        *found = (trial_findings){0};
    }
    return status;
}

fsc_status trial_time(trial *runner, const trial_request *request, fsc_input *result,
                      double *median_ms, fsc_error *error)
{
    if (carry_out(runner, request, (trial_order){.task = TRIAL_TASK_TIME, .result = *result})) {
        trial_link_receive_pixels(&runner->link, &result->frame);
    }
    *median_ms = runner->report.median_ms;
    return conclude(runner, request, error);
}

int trial_failed_stage(const trial *runner)
{
    return runner->report.stage;
}

const char *trial_compiler_messages(const trial *runner)
{
    return runner->messages ? runner->messages : "";
}

const char *trial_device_name(const trial *runner)
{
    return runner->report.device;
}

const char *trial_fallback_reason(const trial *runner)
{
    return runner->report.fallback_reason;
}
