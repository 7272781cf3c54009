#include "viewer/render/sides.h"

void sides_start(preview_sides *self)
{
    self->output.device = self->device;
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        self->sides[side].filtering.device = self->device;
        self->output.values[side] = values_describe(FSC_FORMAT_RGBA8, NULL);
    }
}

void sides_release_images(preview_sides *self)
{
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        fsc_gl_image_destroy(self->sides[side].image);
        self->sides[side].image = NULL;
        task_clear(&self->sides[side].attempted);
        filter_job_destroy(&self->sides[side].filtering);
    }
    picture_hold(&self->output.shown, NULL);
    self->output.result = self->output.original = NULL;
    self->output.revision++;
}

void sides_destroy(preview_sides *self)
{
    self->sides[SIDE_ORIGINAL].filtering.unwanted = self->sides[SIDE_RESULT].filtering.unwanted =
        true;
    worker_wait(self->thread);
    sides_release_images(self);
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        task_clear(&self->sides[side].wanted);
    }
}

fsc_status sides_create_images(preview_sides *self, fsc_error *error)
{
    const fsc_gl_image_options options = {.size = sizeof options, .follows_result = true};
    fsc_status status = FSC_OK;
    for (display_side side = 0; side < SIDE_COUNT && status == FSC_OK; side++) {
        status = fsc_gl_image_create(self->device->gl, &options, &self->sides[side].image, error);
    }
    return status;
}

/* Says what a side's texture holds. Unless it is `written`, the texture is not to be drawn. */
static void set_side(preview_sides *self, display_side side, int frame, const value_summary *values,
                     bool written)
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
static void forget_result(preview_sides *self, picture *source)
{
    picture_hold(&self->output.shown, source);
    task_clear(&self->sides[SIDE_RESULT].attempted);
    self->output.refused = false;
    set_side(self, SIDE_RESULT, FRAME_SOURCE, &source->values, false);
}

/* Records a run of `task`. `values` is NULL if it failed. */
static void note_run(preview_sides *self, display_side side, const frame_task *task,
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

static bool side_is_current(const preview_sides *self, display_side side)
{
    return task_same(&self->sides[side].attempted, &self->sides[side].wanted);
}

bool sides_result_is_current(const preview_sides *self, const preview_request *request)
{
    const preview_output *output = &self->output;
    return output->shown == request->subject.pictures.source &&
           side_is_current(self, SIDE_RESULT) &&
           !(output->result && wants_measuring(request, &output->values[SIDE_RESULT]));
}

/* A run that only repeats the last, as in continuous mode, keeps what was measured of that. */
static fsc_status describe_side(const preview_sides *self, display_side side, value_summary *values,
                                fsc_error *error)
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

static bool wants_warm_time(const preview_request *request, const frame_task *task)
{
    return !request->continuous && !task->pictures.source->is_video;
}

static fsc_status filter_at_once(preview_sides *self, const preview_request *request,
                                 display_side side, value_summary *values, fsc_error *error)
{
    const frame_task *task = &self->sides[side].wanted;
    fsc_gl_image *target = self->sides[side].image;
    fsc_gl *gl = self->device->gl;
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
        status = device_run(self->device, task->chain, run.source, &mapped, run.options,
                            wants_warm_time(request, task), &milliseconds, error);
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
static fsc_status filter_side(preview_sides *self, const preview_request *request,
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
    if (!device_has_worker(self->device)) {
        return filter_at_once(self, request, side, &filtering->values, error);
    }
    filtering->warm = wants_warm_time(request, task);
    filtering->measures = wants_measuring(request, &filtering->values);
    const fsc_status status = filter_job_prepare(filtering, task, error);
    if (status == FSC_OK) {
        worker_submit(self->thread, &filtering->job);
    } else {
        note_run(self, side, task, NULL, 0);
    }
    return status;
}

fsc_status sides_finish_job(preview_sides *self, const worker_job *job, fsc_error *error)
{
    const display_side side =
        job == &self->sides[SIDE_RESULT].filtering.job ? SIDE_RESULT : SIDE_ORIGINAL;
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

/* Measures and uploads a picture once each is needed. Deeper ones were measured when loaded. */
static fsc_status show_picture(preview_sides *self, const preview_request *request,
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
    const fsc_frame *frame = &frames_picture(&task->pictures, task->frame)->frame;
    fsc_status status =
        device_has_worker(self->device)
            ? FSC_OK
            : device_upload(self->device, &task->pictures, task->frame, &frame, error);
    if (status == FSC_OK && measures) {
        status = values_measure(device_main_context(self->device), frame, values, error);
    }
    if (status == FSC_OK && writes) {
        status = fsc_gl_write(self->device->gl, NULL, frame, side->image, NULL, error);
        set_side(self, SIDE_ORIGINAL, task->frame, values, status == FSC_OK);
    }
    return status;
}

fsc_status sides_update_original(preview_sides *self, const preview_request *request,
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
    } else if (status == FSC_OK && !worker_busy(self->thread) &&
               sides_result_is_current(self, request) && !side_is_current(self, SIDE_ORIGINAL)) {
        status = filter_side(self, request, SIDE_ORIGINAL, error);
    }
    if (frames_is_input(output->frames[SIDE_ORIGINAL])) {
        frames_place_input(output->shown, &output->values[SIDE_RESULT].geometry,
                           &output->values[SIDE_ORIGINAL].geometry);
    }
    return status;
}

static void supersede_jobs(preview_sides *self, const preview_request *request)
{
    picture *source = request->subject.pictures.source;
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

fsc_status sides_update_result(preview_sides *self, const preview_request *request,
                               fsc_error *error)
{
    if (worker_busy(self->thread)) {
        supersede_jobs(self, request);
        return FSC_OK;
    }
    if (sides_result_is_current(self, request) && !(request->continuous && self->output.result)) {
        return FSC_OK;
    }
    return filter_side(self, request, SIDE_RESULT, error);
}

fsc_status sides_set_request(preview_sides *self, const preview_request *request, fsc_error *error)
{
    const inspection_subject *subject = &request->subject;
    return task_assign(&self->sides[SIDE_RESULT].wanted, &subject->pictures, subject->chain,
                       subject->shown[SIDE_RESULT], error);
}

bool sides_are_current(const preview_sides *self, const preview_request *request)
{
    return sides_result_is_current(self, request) && side_is_current(self, SIDE_ORIGINAL);
}
