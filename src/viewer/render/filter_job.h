/* One run of the chain, for a worker to do. */
#ifndef VIEWER_RENDER_FILTER_JOB_H
#define VIEWER_RENDER_FILTER_JOB_H

#include "viewer/display/values.h"
#include "viewer/render/device.h"

typedef struct filter_job {
    worker_job job;
    filter_device *device;
    frame_task task; /* empty between runs */
    prepared_run run;
    bool warm;            /* as in device_run */
    value_summary values; /* of the result; the caller describes it first */
    bool measures;        /* the job measures them */
    fsc_frame result;
    double started;
    double milliseconds;
    atomic_bool unwanted; /* cancels it, once it is slow */
} filter_job;

/* Makes `job` ready to submit. */
fsc_status filter_job_prepare(filter_job *self, const frame_task *task, fsc_error *error);
bool filter_job_is_slow(const filter_job *self);
void filter_job_destroy(filter_job *self);

#endif
