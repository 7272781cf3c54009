/* Has a child process run a task that holds a user's code, and waits for it on a thread, so that
 * the window answers meanwhile. */
#ifndef VIEWER_MODEL_LIVE_TRIAL_JOB_H
#define VIEWER_MODEL_LIVE_TRIAL_JOB_H

#include "io/user_filters/trial.h"
#include "viewer/model/task.h"

typedef struct trial_settings {
    const char *devices;
    double seconds; /* the limit for a run */
    worker_wake wake;
} trial_settings;

/* Zeroed at first. It is the first member of its owner's struct, as a worker_job is. */
typedef struct trial_job {
    worker_job job; /* the owner sets `run` */
    worker *thread;
    trial *runner;
    char devices[256]; /* the runner's */
    frame_task task;
    double seconds;
    double started;
    atomic_bool unwanted; /* cancels it, once it is slow */
    atomic_bool stopping; /* cancels it at once */
} trial_job;

/* The last job must have been collected from `thread`. */
fsc_status trial_job_start(trial_job *self, const frame_task *task, trial_settings settings,
                           fsc_error *error);
/* For `run`. The request points into `prepared`. */
trial_request trial_job_request(trial_job *self, prepared_run *prepared);
void trial_job_destroy(trial_job *self);

#endif
