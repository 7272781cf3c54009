#include "viewer/render/preview.h"

#include "platform/clock.h"
#include "viewer/common/messages.h"

#include <stdlib.h>

struct filter_preview {
    filter_device *device;
    fsc_gl_loader loader;
    notice_set *notices;
    worker *thread;
    preview_sides sides;
    stage_inspector inspector;
    bool has_drawn_result;
};

fsc_status preview_create(filter_device *device, fsc_gl_loader loader, worker_wake wake,
                          notice_set *notices, filter_preview **result, fsc_error *error)
{
    filter_preview *self = calloc(1, sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    self->device = self->inspector.run.device = device;
    self->loader = loader;
    self->notices = notices;
    *result = self;
    const fsc_status status = worker_create(wake, &self->thread, error);
    self->sides = (preview_sides){.device = device,
                                  .notices = notices,
                                  .thread = self->thread,
                                  .output.findings = &self->inspector.findings};
    sides_start(&self->sides);
    return status == FSC_OK ? sides_create_images(&self->sides, error) : status;
}

static void cancel_jobs(filter_preview *self)
{
    self->inspector.run.cancelled = true;
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        self->sides.sides[side].filtering.unwanted = true;
    }
}

bool preview_stop(filter_preview *self, double seconds)
{
    const double deadline = os_clock_seconds() + seconds, pause = 0.005;
    cancel_jobs(self);
    while (worker_busy(self->thread) && !worker_collect(self->thread) &&
           os_clock_seconds() < deadline) {
        os_sleep(pause);
    }
    return !worker_busy(self->thread);
}

void preview_destroy(filter_preview *self)
{
    if (!self) {
        return;
    }
    self->inspector.run.cancelled = true;
    sides_destroy(&self->sides);
    worker_destroy(self->thread);
    inspector_clear(&self->inspector);
    free(self);
}

static fsc_status finish_inspection(filter_preview *self, fsc_error *error)
{
    inspector_finish(&self->inspector);
    self->sides.output.revision++;
    *error = self->inspector.run.job.error;
    return self->inspector.run.job.status;
}

static fsc_status inspect(filter_preview *self, const preview_request *request, fsc_error *error)
{
    const inspection_subject *subject = &request->subject;
    stage_inspector *inspector = &self->inspector;
    if (!request->needs_findings || !preview_ready(self) ||
        !sides_result_is_current(&self->sides, request) ||
        !(self->sides.output.result || self->sides.output.refused) ||
        !inspector_wants_run(inspector, subject)) {
        return FSC_OK;
    }
    const fsc_status status =
        inspector_prepare(inspector, subject, self->sides.output.values, error);
    if (status != FSC_OK) {
        return status;
    }
    worker_job *job = &inspector->run.job;
    if (device_has_worker(self->device)) {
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
    self->sides.output.revision += changed;
    return status;
}

static fsc_status update_result(filter_preview *self, const preview_request *request,
                                fsc_error *error)
{
    if (!inspector_has_subject(&self->inspector, &request->subject) || !request->needs_findings) {
        self->inspector.run.cancelled = true;
    }
    return sides_update_result(&self->sides, request, error);
}

static fsc_status update_original(filter_preview *self, const preview_request *request,
                                  fsc_error *error)
{
    return sides_update_original(&self->sides, request, error);
}

/* After a failed step, moves from a GPU to the CPU, or shows the error if that would not help. It
 * fails only where the viewer cannot go on. */
static fsc_status recover(filter_preview *self, fsc_status status, const fsc_error *cause,
                          fsc_error *error)
{
    if (status == FSC_OK || status == FSC_ERROR_CANCELLED) {
        return FSC_OK;
    }
    if (device_on_cpu(self->device) || status == FSC_ERROR_COMPILE) {
        messages_problem(self->notices, PROBLEM_FILTER, cause->message);
        return FSC_OK;
    }
    messages_notice(self->notices, NOTICE_WARNING, "moving to the CPU: %s", cause->message);
    cancel_jobs(self);
    worker_wait(self->thread);
    inspector_clear(&self->inspector);
    sides_release_images(&self->sides);
    status = device_move_to_cpu(self->device, self->loader, cause->message, error);
    return status == FSC_OK ? sides_create_images(&self->sides, error) : status;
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
    fsc_status status = sides_set_request(&self->sides, request, error);
    for (; *steps && status == FSC_OK; steps++) {
        fsc_error cause;
        status = recover(self, (*steps)(self, request, &cause), &cause, error);
    }
    bool current = sides_are_current(&self->sides, request);
    bool found = self->inspector.readable && inspector_has_subject(&self->inspector, subject);
    found = found || subject->pictures.source->is_video;
    self->sides.output.revision +=
        current != self->sides.output.current || found != self->inspector.findings.current;
    self->sides.output.current = current;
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
    return job == &self->inspector.run.job ? finish_inspection(self, error)
                                           : sides_finish_job(&self->sides, job, error);
}

/* The GPU fills the new images before anything is drawn, and with the same bytes. So the move
 * cannot be seen. */
static fsc_status take_up_gpu(filter_preview *self, const preview_request *request,
                              fsc_error *error)
{
    if (!device_has_found_gpu(self->device)) {
        return FSC_OK;
    }
    if (!preview_ready(self)) {
        cancel_jobs(self);
        return FSC_OK;
    }
    inspector_clear(&self->inspector);
    sides_release_images(&self->sides);
    if (device_move_to_gpu(self->device, self->loader, error) ||
        sides_create_images(&self->sides, error) || update_result(self, request, error)) {
        return error->status;
    }
    const worker_job *job = worker_wait(self->thread);
    return job ? sides_finish_job(&self->sides, job, error) : FSC_OK;
}

fsc_status preview_collect(filter_preview *self, const preview_request *request, fsc_error *error)
{
    static const preview_step steps[] = {collect,    take_up_gpu, update_original,
                                         read_pixel, inspect,     NULL};
    return take_steps(self, request, steps, error);
}

fsc_status preview_update(filter_preview *self, const preview_request *request, fsc_error *error)
{
    static const preview_step steps[] = {update_result, update_original, inspect, read_pixel, NULL};
    return take_steps(self, request, steps, error);
}

void preview_note_drawn(filter_preview *self)
{
    if (self->sides.output.result && !self->has_drawn_result) {
        self->has_drawn_result = true;
        messages_trace("first frame");
    }
    if (self->sides.output.shown) {
        device_look_for_gpu(self->device);
    }
}

bool preview_ready(const filter_preview *self)
{
    return !worker_busy(self->thread);
}

const preview_output *preview_get_output(const filter_preview *self)
{
    return &self->sides.output;
}
