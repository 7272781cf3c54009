/* A thread that does jobs in order. Only the main thread calls these. */
#ifndef VIEWER_COMMON_WORKER_H
#define VIEWER_COMMON_WORKER_H

#include <filterscope/error.h>

typedef struct worker worker;
/* Ends the main thread's wait for events. Any thread may call it. */
typedef void (*worker_wake)(void);

/* A job's own struct has this as its first member. From submitting a job until collecting it, only
 * the worker's thread may touch what the job reads and writes. */
typedef struct worker_job {
    fsc_status (*run)(struct worker_job *job, fsc_error *error);
    fsc_status status;
    fsc_error error;
    struct worker_job *next;
} worker_job;

/* `wake` is called after each job, and may be NULL. */
fsc_status worker_create(worker_wake wake, worker **result, fsc_error *error);
/* Every job must have been collected. */
void worker_destroy(worker *self);

void worker_submit(worker *self, worker_job *job);
/* Whether a job is yet to be collected. */
bool worker_busy(const worker *self);
/* The oldest job if it has finished, or NULL. */
worker_job *worker_collect(worker *self);
/* Waits for the oldest job. NULL if there is none. */
worker_job *worker_wait(worker *self);

#endif
