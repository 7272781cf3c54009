/* The child opens no filter's file and no config: all that it runs comes from its parent. */
#include "io/user_filters/trial_child.h"

#include <filterscope/measure.h>

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/common/buffer.h"
#include "io/devices/cached_context.h"
#include "io/named_images.h"
#include "io/user_filters/filter_files.h"
#include "io/user_filters/transparency.h"
#include "io/user_filters/trial.h"
#include "io/user_filters/trial_link.h"

enum { MOST_TIMED_RUNS = 25 };

static const double timing_ms = 100;

typedef struct session {
    trial_link *link;
    fsc_context *context;
    trial_order order;
    trial_report report;
    fsc_chain *chain;
    fsc_input source;
    named_images further;
    buffer messages;
    trial_findings findings;
    fsc_findings *checked; /* owns their map */
    fsc_frame result;
} session;

/* Each step but the last has its own time limit, which starts here. */
static void begin(session *work, trial_step step, int stage)
{
    work->report.step = step;
    work->report.stage = stage;
    trial_link_send(work->link, &work->report, sizeof work->report);
}

/* It reads all that was sent even after a failure, or the next order would be misread. */
static fsc_status receive_chain(session *work, const char *cache, fsc_error *error)
{
    const fsc_filter_set_options options = {.size = sizeof options, .cache_folder = cache};
    fsc_filter_set *set = NULL;
    fsc_status status = fsc_filter_set_create(&options, &set, error);
    for (int index = 0; index < work->order.filter_count; index++) {
        char *file = trial_link_receive_text(work->link);
        char *text = trial_link_receive_text(work->link);
        if (status == FSC_OK && text) {
            status = fsc_filter_set_load(set, file, text, strlen(text), NULL, error);
        }
        free(file);
        free(text);
    }
    char *spec = trial_link_receive_text(work->link);
    if (status == FSC_OK && spec) {
        status = fsc_chain_parse_with(set, spec, &work->chain, error);
    }
    free(spec);
    fsc_filter_set_destroy(set);
    return status;
}

static void receive_image(trial_link *link, fsc_input *image)
{
    fsc_input sent = {0};
    image->name = trial_link_receive_text(link);
    trial_link_receive(link, &sent, sizeof sent);
    if (!link->failure &&
        fsc_frame_create_as(NULL, sent.frame.width, sent.frame.height, sent.frame.format,
                            FSC_MEMORY_HOST, &image->frame, NULL) != FSC_OK) {
        link->failure = ENOMEM;
    }
    image->units = sent.units;
    image->frame.origin = sent.frame.origin;
    image->frame.opaque = sent.frame.opaque;
    trial_link_receive_pixels(link, &image->frame);
}

static fsc_run_options options_through(const session *work, int stage)
{
    return (fsc_run_options){.size = sizeof(fsc_run_options),
                             .stage_count = stage + 1,
                             .source_units = work->source.units,
                             .inputs = work->further.inputs,
                             .input_count = work->further.count};
}

/* Gives a stage's output, with no pixels unless `run`. The caller destroys its frame. */
static fsc_status find_output(session *work, int stage, bool run, fsc_input *output,
                              fsc_error *error)
{
    const fsc_run_options options = options_through(work, stage);
    const fsc_frame *source = &work->source.frame;
    fsc_result result = {.size = sizeof result};
    *output = (fsc_input){0};
    const bool failed =
        fsc_describe_result(work->chain, source, &options, &result, error) ||
        (run && (fsc_frame_create_as(work->context, result.width, result.height, result.format,
                                     fsc_context_memory(work->context), &output->frame, error) ||
                 fsc_run(work->context, work->chain, source, &output->frame, &options, error)));
    output->frame.format = result.format;
    output->units = result.units;
    return failed ? error->status : FSC_OK;
}

/* The same for a stage's input. `made` is the frame to destroy, and is often empty. */
static fsc_status find_input(session *work, int stage, bool run, fsc_input *input, fsc_frame *made,
                             fsc_error *error)
{
    const int feeder = fsc_chain_feeder(work->chain, stage, FSC_PORT_FROM);
    const int further =
        named_images_find(&work->further, fsc_chain_get_name(work->chain, stage, "from"));
    *made = (fsc_frame){0};
    if (feeder < 0) {
        *input = further >= 0 ? work->further.inputs[further] : work->source;
        return FSC_OK;
    }
    const fsc_status status = find_output(work, feeder, run, input, error);
    *made = run ? input->frame : *made;
    return status;
}

static fsc_status compile(session *work, int stage, fsc_error *error)
{
    fsc_input input;
    fsc_frame unused;
    if (find_input(work, stage, false, &input, &unused, error) != FSC_OK) {
        return error->status;
    }
    begin(work, TRIAL_STEP_COMPILING, stage);
    const fsc_format format = input.frame.format;
    fsc_text said = {0};
    const fsc_status status = fsc_filter_compile(
        work->context, fsc_chain_filter(work->chain, stage), fsc_format_sample(format),
        fsc_format_layout(format) == FSC_LAYOUT_GREY, &said, error);
    if (said.size > 0) {
        buffer_append(&work->messages, said.bytes, said.size);
    }
    fsc_text_destroy(&said);
    return status;
}

static fsc_status run_stage(session *work, int stage, fsc_error *error)
{
    fsc_input output;
    begin(work, TRIAL_STEP_RUNNING, stage);
    const fsc_status status = find_output(work, stage, true, &output, error);
    if (status == FSC_OK && transparency_is_total(work->context, &output) &&
        !transparency_is_total(work->context, &work->source)) {
        fsc_error warning;
        fsc_fail(&warning, FSC_OK,
                 "%s: warning: the whole result is transparent; set each pixel's alpha too",
                 fsc_filter_file(fsc_chain_filter(work->chain, stage)));
        buffer_append(&work->messages, warning.message, strlen(warning.message));
        buffer_append(&work->messages, "\n", 1);
    }
    fsc_frame_destroy(&output.frame);
    return status;
}

/* The stages are added one at a time, so that a crash can be laid to the newest. */
static fsc_status try_stages(session *work, int count, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int stage = 0; stage < count && status == FSC_OK; stage++) {
        if (trial_covers(work->chain, stage) && (status = compile(work, stage, error)) == FSC_OK) {
            status = run_stage(work, stage, error);
        }
    }
    return status;
}

static fsc_status check_stage(session *work, fsc_error *error)
{
    const int stage = work->order.stage;
    fsc_input input;
    fsc_frame made;
    if (try_stages(work, stage, error) || compile(work, stage, error)) {
        return error->status;
    }
    begin(work, TRIAL_STEP_RUNNING, stage);
    const bool failed = find_input(work, stage, true, &input, &made, error) ||
                        fsc_filter_check(work->context, work->chain, stage, &input.frame,
                                         &input.units, &work->checked, error);
    fsc_frame_destroy(&made);
    if (failed) {
        return error->status;
    }
    trial_findings *copy = &work->findings;
    *copy = (trial_findings){.width = input.frame.width, .height = input.frame.height};
    for (; copy->count < fsc_findings_count(work->checked) && copy->count < TRIAL_MOST_FINDINGS;
         copy->count++) {
        const fsc_finding *from = fsc_findings_at(work->checked, copy->count);
        trial_finding *to = &copy->list[copy->count];
        *to =
            (trial_finding){.fault = from->fault, .count = from->count, .x = from->x, .y = from->y};
        snprintf(to->summary, sizeof to->summary, "%s", from->summary);
        snprintf(to->advice, sizeof to->advice, "%s", from->advice);
    }
    /* With no fault found it is safe to run unguarded, for the warnings that a trial gives. */
    return copy->count == 0 ? run_stage(work, stage, error) : FSC_OK;
}

static int compare_times(const void *first, const void *second)
{
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

/* The first run plans and allocates, and is not counted. */
static fsc_status time_runs(session *work, const fsc_frame *source, fsc_frame *destination,
                            fsc_error *error)
{
    fsc_run_options options = options_through(work, -1);
    options.asynchronous = true;
    double times[1 + MOST_TIMED_RUNS] = {0};
    int runs = 0;
    fsc_timer *timer = NULL;
    bool failed = fsc_timer_create(work->context, 2, &timer, error);
    for (double spent = 0; !failed && runs <= MOST_TIMED_RUNS && spent < timing_ms; runs++) {
        begin(work, TRIAL_STEP_RUNNING, work->report.stage);
        failed = fsc_timer_mark(timer, 0, error) ||
                 fsc_run(work->context, work->chain, source, destination, &options, error) ||
                 fsc_timer_mark(timer, 1, error) ||
                 fsc_timer_read(timer, 0, 1, &times[runs], error);
        spent += runs > 0 ? times[runs] : 0;
    }
    fsc_timer_destroy(timer);
    if (failed) {
        return error->status;
    }
    qsort(times + 1, (size_t)runs - 1, sizeof *times, compare_times);
    work->report.median_ms = times[(runs + 1) / 2];
    return FSC_OK;
}

static fsc_status time_chain(session *work, fsc_error *error)
{
    fsc_context *context = work->context;
    const fsc_frame *given = &work->source.frame;
    const fsc_input *wanted = &work->order.result;
    fsc_frame source = {0};
    fsc_input output = {0};
    bool failed = fsc_frame_create_as(context, given->width, given->height, given->format,
                                      fsc_context_memory(context), &source, error) ||
                  fsc_run(context, NULL, given, &source, NULL, error) ||
                  find_output(work, -1, true, &output, error) ||
                  time_runs(work, &source, &output.frame, error);
    const fsc_run_options options = {.size = sizeof options,
                                     .source_units = output.units,
                                     .destination_range = wanted->units.range};
    failed = failed ||
             fsc_frame_create_as(NULL, wanted->frame.width, wanted->frame.height,
                                 wanted->frame.format, FSC_MEMORY_HOST, &work->result, error) ||
             fsc_run(context, NULL, &output.frame, &work->result, &options, error);
    fsc_frame_destroy(&source);
    fsc_frame_destroy(&output.frame);
    return failed ? error->status : FSC_OK;
}

static void carry_out(session *work)
{
    trial_report *report = &work->report;
    const trial_task task = work->order.task;
    const char *fallback = fsc_context_fallback_reason(work->context);
    snprintf(report->device, sizeof report->device, "%s", fsc_context_name(work->context));
    snprintf(report->fallback_reason, sizeof report->fallback_reason, "%s",
             fallback ? fallback : "");
    if (task == TRIAL_TASK_CHECK) {
        check_stage(work, &report->outcome);
    } else if (try_stages(work, fsc_chain_length(work->chain), &report->outcome) == FSC_OK &&
               task == TRIAL_TASK_TIME) {
        time_chain(work, &report->outcome);
    }
}

static void answer(session *work)
{
    const trial_findings *findings = &work->findings;
    buffer_append(&work->messages, "", 1);
    begin(work, TRIAL_STEP_DONE, work->report.stage);
    trial_link_send_text(work->link, work->messages.failed ? "" : (char *)work->messages.bytes);
    if (work->report.outcome.status == FSC_OK && work->order.task == TRIAL_TASK_CHECK) {
        trial_link_send(work->link, findings, sizeof *findings);
        trial_link_send(work->link, fsc_findings_map(work->checked),
                        (size_t)findings->width * (size_t)findings->height);
    } else if (work->report.outcome.status == FSC_OK && work->order.task == TRIAL_TASK_TIME) {
        trial_link_send_pixels(work->link, &work->result);
    }
}

/* `opening` is the failure to open the device, if there was one. */
static void serve_order(trial_link *link, fsc_context *context, const char *cache,
                        const fsc_error *opening)
{
    session work = {.link = link, .context = context, .report = {.stage = -1, .outcome = *opening}};
    trial_link_receive(link, &work.order, sizeof work.order);
    receive_chain(&work, cache, &work.report.outcome);
    receive_image(link, &work.source);
    while (work.further.count < work.order.image_count - 1 && !link->failure) {
        receive_image(link, &work.further.inputs[work.further.count++]);
    }
    if (!link->failure && work.report.outcome.status == FSC_OK) {
        carry_out(&work);
    }
    answer(&work);
    fsc_chain_destroy(work.chain);
    free((char *)work.source.name);
    fsc_frame_destroy(&work.source.frame);
    named_images_destroy(&work.further);
    buffer_destroy(&work.messages);
    fsc_findings_destroy(work.checked);
    fsc_frame_destroy(&work.result);
}

void trial_child_serve(int count, char *const *words)
{
    trial_link link = {.deadline = INFINITY};
    if (count != 3 || strcmp(words[1], TRIAL_CHILD_ARGUMENT) != 0 ||
        os_child_attach(&link.channel) != 0) {
        return;
    }
    fsc_context *context = NULL;
    fsc_error opening = {0};
    char *cache = NULL;
    if (filter_files_cache_folder(&cache, &opening) == FSC_OK) {
        cached_context_create(words[2], 0, &context, &opening);
    }
    while (!link.failure) {
        serve_order(&link, context, cache, &opening);
    }
    _Exit(EXIT_FAILURE);
}
