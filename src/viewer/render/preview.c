#include "viewer/render/preview.h"

#include "viewer/common/messages.h"
#include "viewer/render/filter_job.h"

#include <stdlib.h>

/* The original is usually a picture as it is. While a stage's input takes its place, it is
 * filtered as the result is. */
typedef struct preview_side {
    filter_job filtering;
    fsc_gl_image *image;
    frame_task wanted;
    frame_task attempted; /* last, even if that failed */
} preview_side;

struct filter_preview {
    filter_device *device;
    fsc_gl_loader loader;
    notice_set *notices;
    worker *thread;
    preview_side sides[SIDE_COUNT];
    stage_inspector inspector;
    bool original_written;  /* or that was tried */
    bool original_measured; /* the same */
    uint64_t registrations;
    preview_output output;
};

static fsc_status create_images(filter_preview *self, fsc_error *error)
{
    const fsc_gl_image_options options = {.size = sizeof options, .follows_result = true};
    fsc_status status = FSC_OK;
    for (display_side side = 0; side < SIDE_COUNT && status == FSC_OK; side++) {
        status = fsc_gl_image_create(self->device->gl, &options, &self->sides[side].image, error);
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
    self->output.device = self->device = self->inspector.run.device = device;
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        self->sides[side].filtering.device = device;
        self->output.values[side] = values_describe(FSC_FORMAT_RGBA8, NULL);
    }
    self->output.findings = &self->inspector.findings;
    self->loader = loader;
    self->notices = notices;
    *result = self;
    fsc_status status = worker_create(wake, &self->thread, error);
    return status == FSC_OK ? create_images(self, error) : status;
}

/* Says what a side's texture holds. Unless it is `written`, the texture is not to be drawn. */
static void set_side(filter_preview *self, display_side side, int frame,
                     const value_summary *values, bool written)
{
    preview_output *output = &self->output;
    const uint64_t registrations = fsc_gl_registrations(self->device->gl);
    if (registrations != self->registrations) {
        messages_trace("register");
    }
    self->registrations = registrations;
    *(side == SIDE_RESULT ? &output->result : &output->original) =
        written ? self->sides[side].image : NULL;
    output->values[side] = *values;
    output->frames[side] = frame;
    output->texture_revision++;
    output->revision++;
}

/* Leaves no result, so that `source` is shown as it is. */
static void forget_result(filter_preview *self, picture *source)
{
    picture_hold(&self->output.shown, source);
    task_clear(&self->sides[SIDE_RESULT].attempted);
    self->output.refused = false;
    set_side(self, SIDE_RESULT, FRAME_SOURCE, &source->values, false);
}

static void release_device(filter_preview *self)
{
    inspector_clear(&self->inspector);
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        fsc_gl_image_destroy(self->sides[side].image);
        self->sides[side].image = NULL;
        task_clear(&self->sides[side].attempted);
    }
    picture_hold(&self->output.shown, NULL);
    self->output.result = self->output.original = NULL;
    self->output.revision++;
}

void preview_destroy(filter_preview *self)
{
    if (!self) {
        return;
    }
    self->sides[SIDE_ORIGINAL].filtering.unwanted = self->sides[SIDE_RESULT].filtering.unwanted =
        self->inspector.run.cancelled = true;
    worker_wait(self->thread);
    worker_destroy(self->thread);
    release_device(self);
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        filter_job_destroy(&self->sides[side].filtering);
        task_clear(&self->sides[side].wanted);
    }
    free(self);
}

/* Records a run of `task`. `values` is NULL if it failed. */
static void note_run(filter_preview *self, display_side side, const frame_task *task,
                     const value_summary *values, double milliseconds)
{
    picture *source = task->pictures.source;
    task_copy(&self->sides[side].attempted, task, NULL);
    set_side(self, side, values ? task->frame : FRAME_SOURCE, values ? values : &source->values,
             values != NULL);
    if (side == SIDE_RESULT) {
        picture_hold(&self->output.shown, source);
        self->output.milliseconds = milliseconds;
        self->output.runs++;
        self->output.refused = false;
    }
    if (side == SIDE_RESULT && values) {
        messages_problem(self->notices, PROBLEM_FILTER, NULL);
    }
}

static bool wants_measuring(const preview_request *request, const value_summary *values)
{
    return !values->measured && (values_sample(values) != FSC_SAMPLE_U8 || request->needs_extremes);
}

static bool side_is_current(const filter_preview *self, display_side side)
{
    return task_same(&self->sides[side].attempted, &self->sides[side].wanted);
}

static bool result_is_current(const filter_preview *self, const preview_request *request)
{
    const preview_output *output = &self->output;
    return output->shown == request->subject.pictures.source &&
           side_is_current(self, SIDE_RESULT) &&
           !(output->result && wants_measuring(request, &output->values[SIDE_RESULT]));
}

/* A run that only repeats the last, as in continuous mode, keeps what was measured of that. */
static fsc_status describe_side(const filter_preview *self, display_side side,
                                value_summary *values, fsc_error *error)
{
    const frame_task *task = &self->sides[side].wanted;
    if (side == SIDE_RESULT && self->output.result && side_is_current(self, side)) {
        *values = self->output.values[side];
        return FSC_OK;
    }
    const fsc_status status = task_describe(task, values, error);
    /* Otherwise switching a stage of an ordinary picture would make new frames and textures. */
    if (status == FSC_OK && values->format == FSC_FORMAT_GREY8 &&
        task->pictures.source->frame.format == FSC_FORMAT_RGBA8) {
        values->format = FSC_FORMAT_RGBA8;
    }
    return status;
}

static fsc_status filter_on_gpu(filter_preview *self, const preview_request *request,
                                display_side side, value_summary *values, fsc_error *error)
{
    const frame_task *task = &self->sides[side].wanted;
    fsc_gl_image *target = self->sides[side].image;
    fsc_gl *gl = self->device->gl;
    bool warm = !request->continuous && !task->pictures.source->is_video;
    prepared_run run;
    fsc_frame mapped = {0};
    double milliseconds = 0;
    messages_trace("run");
    fsc_status status = device_prepare_run(self->device, task, &run, error);
    if (status == FSC_OK) {
        status = fsc_gl_map_as(gl, target, values->geometry.width, values->geometry.height,
                               values->format, &mapped, error);
    }
    if (status == FSC_OK) {
        status = device_run(self->device, task->chain, run.source, &mapped, run.options, warm,
                            &milliseconds, error);
        if (status == FSC_OK && wants_measuring(request, values)) {
            status = values_measure(self->device->context, &mapped, values, error);
        }
        fsc_status unmapped = fsc_gl_unmap(gl, target, status == FSC_OK ? error : NULL);
        status = status == FSC_OK ? unmapped : status;
    }
    note_run(self, side, task, status == FSC_OK ? values : NULL, milliseconds);
    return status;
}

/* A chain that refuses these pictures would do so on any device, so that is only a message. */
static fsc_status filter_side(filter_preview *self, const preview_request *request,
                              display_side side, fsc_error *error)
{
    const frame_task *task = &self->sides[side].wanted;
    filter_job *filtering = &self->sides[side].filtering;
    if (describe_side(self, side, &filtering->values, error) != FSC_OK) {
        note_run(self, side, task, NULL, 0);
        self->output.refused = true;
        messages_problem(self->notices, PROBLEM_FILTER, error->message);
        return FSC_OK;
    }
    if (!device_on_cpu(self->device)) {
        return filter_on_gpu(self, request, side, &filtering->values, error);
    }
    filtering->measures = wants_measuring(request, &filtering->values);
    const fsc_status status = filter_job_prepare(filtering, task, error);
    if (status == FSC_OK) {
        worker_submit(self->thread, &filtering->job);
    } else {
        note_run(self, side, task, NULL, 0);
    }
    return status;
}

static fsc_status finish_filter_job(filter_preview *self, display_side side, fsc_error *error)
{
    filter_job *filtering = &self->sides[side].filtering;
    fsc_status status = filtering->job.status;
    *error = filtering->job.error;
    if (status == FSC_OK) {
        status = fsc_gl_write(self->device->gl, NULL, &filtering->result, self->sides[side].image,
                              NULL, error);
    }
    if (status != FSC_ERROR_CANCELLED) {
        note_run(self, side, &filtering->task, status == FSC_OK ? &filtering->values : NULL,
                 filtering->milliseconds);
    }
    task_clear(&filtering->task);
    return status;
}

static fsc_status finish_inspection(filter_preview *self, fsc_error *error)
{
    inspector_finish(&self->inspector);
    self->output.revision++;
    *error = self->inspector.run.job.error;
    return self->inspector.run.job.status;
}

static fsc_status inspect(filter_preview *self, const preview_request *request, fsc_error *error)
{
    const inspection_subject *subject = &request->subject;
    stage_inspector *inspector = &self->inspector;
    if (!request->needs_findings || !preview_ready(self) || !result_is_current(self, request) ||
        !(self->output.result || self->output.refused) ||
        !inspector_wants_run(inspector, subject)) {
        return FSC_OK;
    }
    const fsc_status status = inspector_prepare(inspector, subject, self->output.values, error);
    if (status != FSC_OK) {
        return status;
    }
    worker_job *job = &inspector->run.job;
    if (device_on_cpu(self->device)) {
        worker_submit(self->thread, job);
        return FSC_OK;
    }
    job->status = job->run(job, &job->error);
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
    picture *source = request->subject.pictures.source;
    if (!inspector_has_subject(&self->inspector, &request->subject) || !request->needs_findings) {
        self->inspector.run.cancelled = true;
    }
    for (preview_side *side = self->sides; side < self->sides + SIDE_COUNT; side++) {
        if (!task_same(&side->filtering.task, &side->wanted)) {
            side->filtering.unwanted = true;
        }
    }
    const filter_job *filtering = &self->sides[SIDE_RESULT].filtering;
    if (filtering->task.chain && filter_job_is_slow(filtering) && source != self->output.shown &&
        (!source->is_video || !self->output.shown)) {
        forget_result(self, source);
    }
}

static fsc_status update_result(filter_preview *self, const preview_request *request,
                                fsc_error *error)
{
    if (!preview_ready(self)) {
        supersede_jobs(self, request);
        return FSC_OK;
    }
    if (result_is_current(self, request) && !(request->continuous && self->output.result)) {
        return FSC_OK;
    }
    return filter_side(self, request, SIDE_RESULT, error);
}

/* Measures and uploads a picture once each is needed. Deeper ones were measured when loaded. */
static fsc_status show_picture(filter_preview *self, const preview_request *request,
                               fsc_error *error)
{
    preview_side *side = &self->sides[SIDE_ORIGINAL];
    const frame_task *task = &side->wanted;
    preview_output *output = &self->output;
    if (!side_is_current(self, SIDE_ORIGINAL)) {
        task_copy(&side->attempted, task, NULL);
        set_side(self, SIDE_ORIGINAL, task->frame,
                 &frames_picture(&task->pictures, task->frame)->values, false);
        self->original_written = self->original_measured = false;
    }
    value_summary *values = &output->values[SIDE_ORIGINAL];
    const bool measures = !self->original_measured && wants_measuring(request, values);
    const bool writes = !self->original_written && (request->needs_original || !output->result);
    if (!measures && !writes) {
        return FSC_OK;
    }
    self->original_measured |= measures;
    self->original_written |= writes;
    output->revision++;
    const fsc_frame *frame = NULL;
    fsc_status status = device_upload(self->device, &task->pictures, task->frame, &frame, error);
    if (status == FSC_OK && measures) {
        status = values_measure(device_main_context(self->device), frame, values, error);
    }
    if (status == FSC_OK && writes) {
        status = fsc_gl_write(self->device->gl, NULL, frame, side->image, NULL, error);
        set_side(self, SIDE_ORIGINAL, task->frame, values, status == FSC_OK);
    }
    return status;
}

/* The original is of the picture that the result was made from, though a newer may have come. */
static fsc_status update_original(filter_preview *self, const preview_request *request,
                                  fsc_error *error)
{
    preview_output *output = &self->output;
    if (!output->shown) {
        return FSC_OK;
    }
    picture_set pictures = request->subject.pictures;
    pictures.source = output->shown;
    const int frame = output->result ? request->subject.shown[SIDE_ORIGINAL] : FRAME_SOURCE;
    fsc_status status = task_assign(&self->sides[SIDE_ORIGINAL].wanted, &pictures,
                                    request->subject.chain, frame, error);
    if (status == FSC_OK && frames_picture(&pictures, frame)) {
        status = show_picture(self, request, error);
    } else if (status == FSC_OK && preview_ready(self) && result_is_current(self, request) &&
               !side_is_current(self, SIDE_ORIGINAL)) {
        status = filter_side(self, request, SIDE_ORIGINAL, error);
    }
    if (frames_is_input(output->frames[SIDE_ORIGINAL])) {
        frames_place_input(output->shown, &output->values[SIDE_RESULT].geometry,
                           &output->values[SIDE_ORIGINAL].geometry);
    }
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
    if (!subject->pictures.source) {
        return FSC_OK;
    }
    fsc_status status = task_assign(&self->sides[SIDE_RESULT].wanted, &subject->pictures,
                                    subject->chain, subject->shown[SIDE_RESULT], error);
    for (; *steps && status == FSC_OK; steps++) {
        fsc_error cause;
        status = recover(self, (*steps)(self, request, &cause), &cause, error);
    }
    bool current = result_is_current(self, request) && side_is_current(self, SIDE_ORIGINAL);
    bool found = self->inspector.readable && inspector_has_subject(&self->inspector, subject);
    found = found || subject->pictures.source->is_video;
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
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        if (job == &self->sides[side].filtering.job) {
            return finish_filter_job(self, side, error);
        }
    }
    return job ? finish_inspection(self, error) : FSC_OK;
}

fsc_status preview_collect(filter_preview *self, const preview_request *request, fsc_error *error)
{
    static const preview_step steps[] = {collect, update_original, read_pixel, inspect, NULL};
    return take_steps(self, request, steps, error);
}

fsc_status preview_update(filter_preview *self, const preview_request *request, fsc_error *error)
{
    static const preview_step steps[] = {update_result, update_original, inspect, read_pixel, NULL};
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
