#include "viewer/render/preview.h"

#include "platform/clock.h"
#include "viewer/model/chains.h"
#include "viewer/model/messages.h"

#include <stdlib.h>

/* A CPU run that is out of date is cancelled only once it has taken this long. Otherwise no run
 * would finish while a slider is dragged. After this long, too, a new picture is shown unfiltered.
 */
static const double SLOW_RUN_SECONDS = 0.15;

typedef struct filter_job {
    worker_job job;
    filter_device *device;
    picture *source;
    fsc_chain *chain;
    fsc_frame result;
    double started;
    double milliseconds;
    atomic_bool unwanted;
} filter_job;

struct filter_preview {
    filter_device *device;
    fsc_gl_loader loader;
    notice_set *notices;
    worker *thread;
    filter_job filtering;
    stage_inspector inspector;
    fsc_gl_image *result;
    fsc_gl_image *original;
    picture *uploaded;
    fsc_frame upload;          /* on a GPU */
    fsc_chain *wanted;         /* the request's chain, cut after the viewed stage */
    fsc_chain *last_run_chain; /* on the shown picture, even if it failed */
    bool original_attempted;
    uint64_t registrations;
    preview_output output;
};

static fsc_status create_images(filter_preview *self, fsc_error *error)
{
    fsc_status status = fsc_gl_image_create(self->device->gl, NULL, &self->result, error);
    if (status == FSC_OK) {
        status = fsc_gl_image_create(self->device->gl, NULL, &self->original, error);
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
    self->original_attempted = false;
    self->output.result = self->output.original = NULL;
    self->output.texture_revision++;
    self->output.revision++;
}

static void release_device(filter_preview *self)
{
    inspector_clear(&self->inspector);
    picture_hold(&self->uploaded, NULL);
    fsc_frame_destroy(&self->upload);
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
    picture_hold(&self->filtering.source, NULL);
    fsc_chain_destroy(self->filtering.chain);
    fsc_frame_destroy(&self->filtering.result);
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
                           double milliseconds, fsc_status status)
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
        messages_problem(self->notices, PROBLEM_FILTER, NULL);
    }
    return status;
}

/* Gives `source` in the device's memory. */
static fsc_status upload(filter_preview *self, picture *source, const fsc_frame **frame,
                         fsc_error *error)
{
    *frame = device_on_cpu(self->device) ? &source->frame : &self->upload;
    if (*frame == &source->frame || self->uploaded == source) {
        return FSC_OK;
    }
    messages_trace("upload");
    picture_hold(&self->uploaded, NULL);
    fsc_status status = device_size_frame(self->device, source->frame.width, source->frame.height,
                                          &self->upload, error);
    if (status == FSC_OK) {
        status = fsc_run(self->device->context, NULL, &source->frame, &self->upload, NULL, error);
    }
    if (status == FSC_OK) {
        picture_hold(&self->uploaded, source);
    }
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
    fsc_status status = upload(self, source, &input, error);
    if (status == FSC_OK) {
        status = fsc_gl_map(gl, self->result, input->width, input->height, &mapped, error);
    }
    if (status == FSC_OK) {
        status = device_run(self->device, self->wanted, input, &mapped, (fsc_run_options){0}, warm,
                            &milliseconds, error);
        fsc_status unmapped = fsc_gl_unmap(gl, self->result, status == FSC_OK ? error : NULL);
        status = status == FSC_OK ? unmapped : status;
    }
    return note_run(self, source, self->wanted, milliseconds, status);
}

static bool is_cancelled(void *data)
{
    const filter_job *filtering = data;
    return filtering->unwanted && os_clock_seconds() > filtering->started + SLOW_RUN_SECONDS;
}

static fsc_status run_filter_job(worker_job *job, fsc_error *error)
{
    filter_job *filtering = (filter_job *)job;
    const fsc_frame *input = &filtering->source->frame;
    fsc_run_options options = {.cancelled = is_cancelled, .cancel_data = filtering};
    messages_trace("run");
    fsc_status status = device_size_frame(filtering->device, input->width, input->height,
                                          &filtering->result, error);
    if (status == FSC_OK) {
        status = device_run(filtering->device, filtering->chain, input, &filtering->result, options,
                            false, &filtering->milliseconds, error);
    }
    return status;
}

static fsc_status start_filter_job(filter_preview *self, picture *source, fsc_error *error)
{
    filter_job *filtering = &self->filtering;
    fsc_status status = chains_assign(&filtering->chain, self->wanted, error);
    if (status != FSC_OK) {
        return status;
    }
    picture_hold(&filtering->source, source);
    filtering->job.run = run_filter_job;
    filtering->started = os_clock_seconds();
    filtering->unwanted = false;
    worker_submit(self->thread, &filtering->job);
    return FSC_OK;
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
        note_run(self, filtering->source, filtering->chain, filtering->milliseconds, status);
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

static bool result_is_current(const filter_preview *self, const preview_request *request)
{
    return self->output.shown == request->subject.source &&
           chains_same(self->last_run_chain, self->wanted);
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
    fsc_status status = upload(self, subject->source, &input, error);
    if (status == FSC_OK) {
        status = inspector_prepare(inspector, subject, input, error);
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
    bool slow = os_clock_seconds() > filtering->started + SLOW_RUN_SECONDS;
    if (slow && source != self->output.shown && (!source->is_video || !self->output.shown)) {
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
    return device_on_cpu(self->device) ? start_filter_job(self, request->subject.source, error)
                                       : filter_on_gpu(self, request, error);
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
    fsc_status status = upload(self, output->shown, &input, error);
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
    static const preview_step steps[] = {collect, read_pixel, inspect, NULL};
    return take_steps(self, request, steps, error);
}

fsc_status preview_update(filter_preview *self, const preview_request *request, fsc_error *error)
{
    static const preview_step steps[] = {filter, write_original, inspect, read_pixel, NULL};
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
