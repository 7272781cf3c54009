#include "viewer/render/filter_job.h"

#include "platform/clock.h"
#include "viewer/common/messages.h"

/* A run that is out of date is cancelled only once it has taken this long. Otherwise no run would
 * finish while a slider is dragged. After this long, too, a new picture is shown unfiltered. */
static const double SLOW_RUN_SECONDS = 0.15;

bool filter_job_is_slow(const filter_job *self)
{
    return os_clock_seconds() > self->started + SLOW_RUN_SECONDS;
}

static bool is_cancelled(void *data)
{
    const filter_job *self = data;
    return self->unwanted && filter_job_is_slow(self);
}

static fsc_status run_task(worker_job *job, fsc_error *error)
{
    filter_job *self = (filter_job *)job;
    const frame_geometry *size = &self->values.geometry;
    messages_trace("run");
    fsc_status status = device_size_frame(self->device, size->width, size->height,
                                          self->values.format, &self->result, error);
    if (status == FSC_OK) {
        status = device_run(self->device, self->task.chain, self->run.source, &self->result,
                            self->run.options, self->warm, &self->milliseconds, error);
    }
    if (status == FSC_OK && self->measures) {
        status = values_measure(self->device->context, &self->result, &self->values, error);
    }
    return status;
}

fsc_status filter_job_prepare(filter_job *self, const frame_task *task, fsc_error *error)
{
    fsc_status status = task_copy(&self->task, task, error);
    if (status == FSC_OK) {
        status = device_prepare_run(self->device, &self->task, &self->run, error);
    }
    if (status != FSC_OK) {
        task_clear(&self->task);
        return status;
    }
    self->run.options.cancelled = is_cancelled;
    self->run.options.cancel_data = self;
    self->job.run = run_task;
    self->started = os_clock_seconds();
    self->unwanted = false;
    return FSC_OK;
}

void filter_job_destroy(filter_job *self)
{
    task_clear(&self->task);
    fsc_frame_destroy(&self->result);
}
