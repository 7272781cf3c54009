#include "viewer/model/live/trial_job.h"

#include "platform/clock.h"

#include <stdio.h>
#include <string.h>

/* Cancelling ends the child, and the next takes a while to open its device. So a job that is no
 * longer wanted may still finish, unless it takes longer than this. */
static const double SLOW_JOB_SECONDS = 1.5;

static bool is_cancelled(void *data)
{
    const trial_job *self = data;
    return self->stopping ||
           (self->unwanted && os_clock_seconds() > self->started + SLOW_JOB_SECONDS);
}

static fsc_status open_runner(trial_job *self, const char *devices, fsc_error *error)
{
    if (self->runner && strcmp(self->devices, devices) == 0) {
        return FSC_OK;
    }
    trial_destroy(self->runner);
    self->runner = NULL;
    snprintf(self->devices, sizeof self->devices, "%s", devices);
    return trial_create(devices, &self->runner, error);
}

fsc_status trial_job_start(trial_job *self, const frame_task *task, trial_settings settings,
                           fsc_error *error)
{
    picture_set pictures = task->pictures;
    pictures.source = NULL;
    fsc_status status = picture_keep(task->pictures.source, &pictures.source, error);
    if (status == FSC_OK) {
        status = task_assign(&self->task, &pictures, task->chain, task->frame, error);
    }
    picture_hold(&pictures.source, NULL);
    if (status == FSC_OK && !self->thread) {
        status = worker_create(settings.wake, &self->thread, error);
    }
    if (status == FSC_OK) {
        status = open_runner(self, settings.devices, error);
    }
    if (status == FSC_OK) {
        self->seconds = settings.seconds;
        self->started = os_clock_seconds();
        self->unwanted = false;
        worker_submit(self->thread, &self->job);
    }
    return status;
}

trial_request trial_job_request(trial_job *self, prepared_run *prepared)
{
    task_prepare_run(&self->task, prepared);
    return (trial_request){
        .chain = self->task.chain,
        .source = {.frame = *prepared->source, .units = prepared->options.source_units},
        .inputs = prepared->inputs,
        .input_count = prepared->options.input_count,
        .seconds = self->seconds,
        .cancelled = is_cancelled,
        .cancel_data = self,
    };
}

void trial_job_destroy(trial_job *self)
{
    self->stopping = true;
    worker_wait(self->thread);
    worker_destroy(self->thread);
    trial_destroy(self->runner);
    task_clear(&self->task);
}
