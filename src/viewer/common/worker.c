#include "viewer/common/worker.h"

#include "platform/thread.h"

#include <stdlib.h>

struct worker {
    os_thread thread;
    os_mutex lock;
    os_condition changed;
    worker_wake wake;
    worker_job *oldest;
    worker_job *unfinished; /* the first such in the list that starts at `oldest` */
    bool stopping;
};

static void work(void *data)
{
    worker *self = data;
    os_mutex_lock(&self->lock);
    while (!self->stopping) {
        worker_job *job = self->unfinished;
        if (!job) {
            os_condition_wait(&self->changed, &self->lock);
            continue;
        }
        os_mutex_unlock(&self->lock);
        job->status = job->run(job, &job->error);
        os_mutex_lock(&self->lock);
        self->unfinished = job->next;
        os_condition_broadcast(&self->changed);
        if (self->wake) {
            self->wake();
        }
    }
    os_mutex_unlock(&self->lock);
}

fsc_status worker_create(worker_wake wake, worker **result, fsc_error *error)
{
    worker *self = malloc(sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    *self = (worker){.wake = wake};
    fsc_status status = os_thread_start(&self->thread, work, self, error);
    if (status != FSC_OK) {
        free(self);
        return status;
    }
    *result = self;
    return FSC_OK;
}

void worker_destroy(worker *self)
{
    if (!self) {
        return;
    }
    os_mutex_lock(&self->lock);
    self->stopping = true;
    os_condition_broadcast(&self->changed);
    os_mutex_unlock(&self->lock);
    os_thread_join(&self->thread);
    free(self);
}

void worker_submit(worker *self, worker_job *job)
{
    job->next = NULL;
    os_mutex_lock(&self->lock);
    worker_job **end = &self->oldest;
    while (*end) {
        end = &(*end)->next;
    }
    *end = job;
    if (!self->unfinished) {
        self->unfinished = job;
    }
    os_condition_broadcast(&self->changed);
    os_mutex_unlock(&self->lock);
}

bool worker_busy(const worker *self)
{
    return self && self->oldest;
}

static worker_job *take(worker *self, bool wait)
{
    if (!worker_busy(self)) {
        return NULL;
    }
    os_mutex_lock(&self->lock);
    while (wait && self->oldest == self->unfinished) {
        os_condition_wait(&self->changed, &self->lock);
    }
    worker_job *job = self->oldest == self->unfinished ? NULL : self->oldest;
    if (job) {
        self->oldest = job->next;
    }
    os_mutex_unlock(&self->lock);
    return job;
}

worker_job *worker_collect(worker *self)
{
    return take(self, false);
}

worker_job *worker_wait(worker *self)
{
    return take(self, true);
}
