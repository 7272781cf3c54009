#include "viewer/model/worker.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct worker {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    worker_wake wake;
    worker_job *oldest;
    worker_job *unfinished; /* the first such in the list that starts at `oldest` */
    bool stopping;
};

static void *work(void *data)
{
    worker *self = data;
    pthread_mutex_lock(&self->lock);
    while (!self->stopping) {
        worker_job *job = self->unfinished;
        if (!job) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        pthread_mutex_unlock(&self->lock);
        job->status = job->run(job, &job->error);
        pthread_mutex_lock(&self->lock);
        self->unfinished = job->next;
        pthread_cond_broadcast(&self->changed);
        if (self->wake) {
            self->wake();
        }
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

fsc_status worker_create(worker_wake wake, worker **result, fsc_error *error)
{
    worker *self = malloc(sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    *self = (worker){
        .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER, .wake = wake};
    int failure = pthread_create(&self->thread, NULL, work, self);
    if (failure) {
        free(self);
        return fsc_fail(error, FSC_ERROR_MEMORY, "cannot start a thread: %s", strerror(failure));
    }
    *result = self;
    return FSC_OK;
}

void worker_destroy(worker *self)
{
    if (!self) {
        return;
    }
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    free(self);
}

void worker_submit(worker *self, worker_job *job)
{
    job->next = NULL;
    pthread_mutex_lock(&self->lock);
    worker_job **end = &self->oldest;
    while (*end) {
        end = &(*end)->next;
    }
    *end = job;
    if (!self->unfinished) {
        self->unfinished = job;
    }
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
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
    pthread_mutex_lock(&self->lock);
    while (wait && self->oldest == self->unfinished) {
        pthread_cond_wait(&self->changed, &self->lock);
    }
    worker_job *job = self->oldest == self->unfinished ? NULL : self->oldest;
    if (job) {
        self->oldest = job->next;
    }
    pthread_mutex_unlock(&self->lock);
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
