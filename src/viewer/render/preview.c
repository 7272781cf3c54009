#include "viewer/render/preview.h"

#include "viewer/common/messages.h"
#include "viewer/model/chains.h"
#include "viewer/render/filter_job.h"

#include <stdlib.h>

struct filter_preview {
    filter_device *device;
    fsc_gl_loader loader;
    notice_set *notices;
    worker *thread;
    filter_job filtering;
    stage_inspector inspector;
    fsc_gl_image *result;
    fsc_gl_image *original;
    fsc_chain *wanted;         /* the request's chain, cut after the viewed stage */
    fsc_chain *last_run_chain; /* on the shown picture, even if it failed */
    bool original_attempted;
    bool original_measured; /* or that was tried */
    uint64_t registrations;
    preview_output output;
};

static fsc_status create_images(filter_preview *self, fsc_error *error)
{
    const fsc_gl_image_options options = {.size = sizeof options, .follows_result = true};
    fsc_status status = fsc_gl_image_create(self->device->gl, &options, &self->result, error);
    if (status == FSC_OK) {
        status = fsc_gl_image_create(self->device->gl, &options, &self->original, error);
    }
    return status;
}

fsc_status preview_create(filter_device *device, fsc_gl_loader loader, worker_wake wake,
                          notice_set *notices, filter_preview **result, fsc_error *error)
{
    filter_preview *self = calloc(1, sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    self->output.device = self->device = self->filtering.device = device;
    self->inspector.device = device;
    self->output.values[SIDE_ORIGINAL] = self->output.values[SIDE_RESULT] =
        values_describe(FSC_FORMAT_RGBA8, NULL);
    self->output.findings = &self->inspector.findings;
    self->loader = loader;
    self->notices = notices;
    *result = self;
    fsc_status status = worker_create(wake, &self->thread, error);
    return status == FSC_OK ? create_images(self, error) : status;
}

/* Marks the textures as empty, and as belonging to `source` from now on. */
static void forget_textures(filter_preview *self, picture *source)
{
    picture_hold(&self->output.shown, source);
    fsc_chain_destroy(self->last_run_chain);
    self->last_run_chain = NULL;
    self->original_attempted = self->original_measured = false;
    if (source) {
        self->output.values[SIDE_ORIGINAL] = self->output.values[SIDE_RESULT] = source->values;
    }
    self->output.result = self->output.original = NULL;
    self->output.texture_revision++;
    self->output.revision++;
}

static void release_device(filter_preview *self)
{
    inspector_clear(&self->inspector);
    fsc_gl_image_destroy(self->result);
    fsc_gl_image_destroy(self->original);
    self->result = self->original = NULL;
    forget_textures(self, NULL);
}

void preview_destroy(filter_preview *self)
{
    if (!self) {
        return;
    }
    self->filtering.unwanted = self->inspector.cancelled = true;
    worker_wait(self->thread);
    worker_destroy(self->thread);
    release_device(self);
    filter_job_destroy(&self->filtering);
    fsc_chain_destroy(self->wanted);
    free(self);
}

static void note_texture_written(filter_preview *self)
{
    uint64_t registrations = fsc_gl_registrations(self->device->gl);
    if (registrations != self->registrations) {
        messages_trace("register");
    }
    self->registrations = registrations;
    self->output.texture_revision++;
    self->output.revision++;
}

/* Records a run of `chain` on `source` that ended with `status`, which it returns. */
static fsc_status note_run(filter_preview *self, picture *source, const fsc_chain *chain,
                           const value_summary *values, double milliseconds, fsc_status status)
{
    if (source != self->output.shown) {
        forget_textures(self, source);
    }
    chains_assign(&self->last_run_chain, chain, NULL);
    self->output.result = status == FSC_OK ? self->result : NULL;
    self->output.milliseconds = milliseconds;
    self->output.runs++;
    note_texture_written(self);
    if (status == FSC_OK) {
        self->output.values[SIDE_RESULT] = *values;
        messages_problem(self->notices, PROBLEM_FILTER, NULL);
    }
    return status;
}

static bool wants_measuring(const preview_request *request, const value_summary *values)
{
    return !values->measured && (values_sample(values) != FSC_SAMPLE_U8 || request->needs_extremes);
}

static bool result_is_current(const filter_preview *self, const preview_request *request)
{
    const preview_output *output = &self->output;
    return output->shown == request->subject.source &&
           chains_same(self->last_run_chain, self->wanted) &&
           !(output->result && wants_measuring(request, &output->values[SIDE_RESULT]));
}

/* A run that only repeats the last, as in continuous mode, keeps what was measured of that. */
static fsc_status describe_result(const filter_preview *self, const preview_request *request,
                                  value_summary *values, bool *measures, fsc_error *error)
{
    const picture *source = request->subject.source;
    *values = self->output.values[SIDE_RESULT];
    fsc_status status = result_is_current(self, request)
                            ? FSC_OK
                            : values_after(self->wanted, 0, 0, &source->frame,
                                           &source->values.units, values, error);
    *measures = wants_measuring(request, values);
    return status;
}

static fsc_status filter_on_gpu(filter_preview *self, const preview_request *request,
                                fsc_error *error)
{
    picture *source = request->subject.source;
    fsc_gl *gl = self->device->gl;
    bool warm = !request->continuous && !source->is_video;
    const fsc_frame *input = NULL;
    fsc_frame mapped = {0};
    double milliseconds = 0;
    messages_trace("run");
    value_summary values;
    bool measures = false;
    fsc_status status = describe_result(self, request, &values, &measures, error);
    if (status == FSC_OK) {
        status = device_upload(self->device, source, &input, error);
    }
    if (status == FSC_OK) {
        status = fsc_gl_map_as(gl, self->result, input->width, input->height, values.format,
                               &mapped, error);
    }
    if (status == FSC_OK) {
        status = device_run(self->device, self->wanted, input, &mapped,
                            (fsc_run_options){.source_units = source->values.units}, warm,
                            &milliseconds, error);
        if (status == FSC_OK && measures) {
            status = values_measure(self->device->context, &mapped, &values, error);
        }
        fsc_status unmapped = fsc_gl_unmap(gl, self->result, status == FSC_OK ? error : NULL);
        status = status == FSC_OK ? unmapped : status;
    }
    return note_run(self, source, self->wanted, &values, milliseconds, status);
}

static fsc_status start_filter_job(filter_preview *self, const preview_request *request,
                                   fsc_error *error)
{
    filter_job *filtering = &self->filtering;
    fsc_status status =
        describe_result(self, request, &filtering->values, &filtering->measures, error);
    if (status == FSC_OK) {
        status = filter_job_prepare(filtering, request->subject.source, self->wanted, error);
    }
    if (status == FSC_OK) {
        worker_submit(self->thread, &filtering->job);
        return FSC_OK;
    }
    return note_run(self, request->subject.source, self->wanted, &filtering->values, 0, status);
}

static fsc_status finish_filter_job(filter_preview *self, fsc_error *error)
{
    filter_job *filtering = &self->filtering;
    fsc_status status = filtering->job.status;
    *error = filtering->job.error;
    if (status == FSC_OK) {
        status =
            fsc_gl_write(self->device->gl, NULL, &filtering->result, self->result, NULL, error);
    }
    if (status != FSC_ERROR_CANCELLED) {
        note_run(self, filtering->source, filtering->chain, &filtering->values,
                 filtering->milliseconds, status);
    }
    picture_hold(&filtering->source, NULL);
    return status;
}

static fsc_status finish_inspection(filter_preview *self, fsc_error *error)
{
    inspector_finish(&self->inspector);
    self->output.revision++;
    *error = self->inspector.job.error;
    return self->inspector.job.status;
}

static fsc_status inspect(filter_preview *self, const preview_request *request, fsc_error *error)
{
    const inspection_subject *subject = &request->subject;
    stage_inspector *inspector = &self->inspector;
    if (!request->needs_findings || !preview_ready(self) || !result_is_current(self, request) ||
        !self->output.result || !inspector_wants_run(inspector, subject)) {
        return FSC_OK;
    }
    const fsc_frame *input = NULL;
    fsc_status status = device_upload(self->device, subject->source, &input, error);
    if (status == FSC_OK) {
        status = inspector_prepare(inspector, subject, input, self->output.values, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    if (device_on_cpu(self->device)) {
        worker_submit(self->thread, &inspector->job);
        return FSC_OK;
    }
    inspector->job.status = inspector->job.run(&inspector->job, &inspector->job.error);
    return finish_inspection(self, error);
}

static fsc_status read_pixel(filter_preview *self, const preview_request *request, fsc_error *error)
{
    bool changed = false;
    fsc_status status = FSC_OK;
    if (request->needs_findings) {
        status = inspector_read_pixel(&self->inspector, &request->subject, &changed, error);
    }
    self->output.revision += changed;
    return status;
}

static void supersede_jobs(filter_preview *self, const preview_request *request)
{
    picture *source = request->subject.source;
    filter_job *filtering = &self->filtering;
    if (!inspector_has_chain(&self->inspector, &request->subject) ||
        self->inspector.source != source || !request->needs_findings) {
        self->inspector.cancelled = true;
    }
    if (!filtering->source) {
        return;
    }
    if (filtering->source != source || !chains_same(filtering->chain, self->wanted)) {
        filtering->unwanted = true;
    }
    if (filter_job_is_slow(filtering) && source != self->output.shown &&
        (!source->is_video || !self->output.shown)) {
        forget_textures(self, source);
    }
}

static fsc_status filter(filter_preview *self, const preview_request *request, fsc_error *error)
{
    if (!preview_ready(self)) {
        supersede_jobs(self, request);
        return FSC_OK;
    }
    if (result_is_current(self, request) && !(request->continuous && self->output.result)) {
        return FSC_OK;
    }
    return device_on_cpu(self->device) ? start_filter_job(self, request, error)
                                       : filter_on_gpu(self, request, error);
}

/* Deeper pictures were measured as they were loaded. */
static fsc_status measure_original(filter_preview *self, const preview_request *request,
                                   fsc_error *error)
{
    value_summary *values = &self->output.values[SIDE_ORIGINAL];
    if (!self->output.shown || self->original_measured || !wants_measuring(request, values)) {
        return FSC_OK;
    }
    self->original_measured = true;
    self->output.revision++;
    const fsc_frame *input = NULL;
    fsc_status status = device_upload(self->device, self->output.shown, &input, error);
    return status == FSC_OK
               ? values_measure(device_main_context(self->device), input, values, error)
               : status;
}

static fsc_status write_original(filter_preview *self, const preview_request *request,
                                 fsc_error *error)
{
    preview_output *output = &self->output;
    if (!output->shown || self->original_attempted ||
        (output->result && !request->needs_original)) {
        return FSC_OK;
    }
    self->original_attempted = true;
    const fsc_frame *input = NULL;
    fsc_status status = device_upload(self->device, output->shown, &input, error);
    if (status == FSC_OK) {
        status = fsc_gl_write(self->device->gl, NULL, input, self->original, NULL, error);
    }
    output->original = status == FSC_OK ? self->original : NULL;
    note_texture_written(self);
    return status;
}

/* After a failed step, moves from a GPU to the CPU, or on the CPU shows the error. It fails only
 * where the viewer cannot go on. */
static fsc_status recover(filter_preview *self, fsc_status status, const fsc_error *cause,
                          fsc_error *error)
{
    if (status == FSC_OK || status == FSC_ERROR_CANCELLED) {
        return FSC_OK;
    }
    if (device_on_cpu(self->device)) {
        messages_problem(self->notices, PROBLEM_FILTER, cause->message);
        return FSC_OK;
    }
    messages_notice(self->notices, NOTICE_WARNING, "moving to the CPU: %s", cause->message);
    release_device(self);
    status = device_move_to_cpu(self->device, self->loader, cause->message, error);
    return status == FSC_OK ? create_images(self, error) : status;
}

typedef fsc_status (*preview_step)(filter_preview *self, const preview_request *request,
                                   fsc_error *error);

static fsc_status take_steps(filter_preview *self, const preview_request *request,
                             const preview_step *steps, fsc_error *error)
{
    const inspection_subject *subject = &request->subject;
    if (!subject->source) {
        return FSC_OK;
    }
    fsc_status status =
        chains_assign_head(&self->wanted, subject->chain, subject->viewed_count, error);
    for (; *steps && status == FSC_OK; steps++) {
        fsc_error cause;
        status = recover(self, (*steps)(self, request, &cause), &cause, error);
    }
    bool current = result_is_current(self, request);
    bool found = self->inspector.readable && inspector_has_chain(&self->inspector, subject) &&
                 self->inspector.source == subject->source;
    found = found || subject->source->is_video;
    self->output.revision +=
        current != self->output.current || found != self->inspector.findings.current;
    self->output.current = current;
    self->inspector.findings.current = found;
    return status;
}

static fsc_status collect(filter_preview *self, const preview_request *request, fsc_error *error)
{
    (void)request;
    const worker_job *job = worker_collect(self->thread);
    if (!job) {
        return FSC_OK;
    }
    return job == &self->filtering.job ? finish_filter_job(self, error)
                                       : finish_inspection(self, error);
}

fsc_status preview_collect(filter_preview *self, const preview_request *request, fsc_error *error)
{
    static const preview_step steps[] = {collect, measure_original, read_pixel, inspect, NULL};
    return take_steps(self, request, steps, error);
}

fsc_status preview_update(filter_preview *self, const preview_request *request, fsc_error *error)
{
    static const preview_step steps[] = {filter,  measure_original, write_original,
                                         inspect, read_pixel,       NULL};
    return take_steps(self, request, steps, error);
}

bool preview_ready(const filter_preview *self)
{
    return !worker_busy(self->thread);
}

const preview_output *preview_get_output(const filter_preview *self)
{
    return &self->output;
}
