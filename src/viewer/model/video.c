#include "viewer/model/video.h"

#include "io/raw_reader.h"
#include "viewer/model/system.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

/* One each being read, waiting, being filtered, on show, being inspected and last inspected. */
enum { FRAME_COUNT = 6 };

/* A stream that is later than this has stalled: its clock starts again, and it does not rush. */
static const double STALL_SECONDS = 0.5;

struct video_stream {
    worker_job job;
    worker *thread;
    worker_wake wake;
    raw_reader *reader;
    picture *frames[FRAME_COUNT];
    double period; /* 0 with no rate */
    bool live;
    atomic_bool stopping;

    pthread_mutex_t lock; /* for all that follows */
    pthread_cond_t changed;
    picture *waiting;
    long long frames_read;
    double due;
    double first_taken;
    bool paused;
    video_progress progress;
};

static picture *wait_for_free_frame(video_stream *self)
{
    picture *found = NULL;
    pthread_mutex_lock(&self->lock);
    while (!found && !self->stopping) {
        for (int i = 0; i < FRAME_COUNT && !found; i++) {
            if (self->frames[i]->holders == 1) {
                found = self->frames[i];
            }
        }
        if (!found) {
            pthread_cond_wait(&self->changed, &self->lock);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return found;
}

static void wait_until_due(video_stream *self)
{
    if (system_seconds() > self->due + STALL_SECONDS) {
        self->due = system_seconds();
    }
    while (!self->stopping && !self->paused && system_seconds() < self->due) {
        struct timespec until = {(time_t)self->due, (long)(fmod(self->due, 1) * 1e9)};
        pthread_cond_timedwait(&self->changed, &self->lock, &until);
    }
    self->due += self->period;
}

static void publish(video_stream *self, picture *frame)
{
    pthread_mutex_lock(&self->lock);
    if (self->period > 0) {
        wait_until_due(self);
    }
    while (!self->stopping && !self->live && self->waiting && (self->paused || self->period == 0)) {
        pthread_cond_wait(&self->changed, &self->lock);
    }
    if (!self->stopping) {
        self->progress.dropped += self->waiting && !self->paused;
        self->frames_read++;
        picture_hold(&self->waiting, frame);
    }
    pthread_mutex_unlock(&self->lock);
    self->wake();
}

static fsc_status read_frames(worker_job *job, fsc_error *error)
{
    video_stream *self = (video_stream *)job;
    for (picture *next; (next = wait_for_free_frame(self));) {
        bool ended = false;
        fsc_status status = raw_reader_read(self->reader, &next->frame, &ended, error);
        if (status != FSC_OK || ended) {
            return status;
        }
        publish(self, next);
    }
    return FSC_OK;
}

static fsc_status create_frames(video_stream *self, fsc_context *context, int width, int height,
                                fsc_error *error)
{
    for (int i = 0; i < FRAME_COUNT; i++) {
        fsc_frame frame = {0};
        fsc_status status =
            fsc_frame_create(context, width, height, FSC_MEMORY_PINNED, &frame, NULL);
        if (status != FSC_OK) {
            status = fsc_frame_create(NULL, width, height, FSC_MEMORY_HOST, &frame, error);
        }
        if (status == FSC_OK) {
            status = picture_create(&frame, "video", &self->frames[i], error);
        }
        if (status != FSC_OK) {
            return status;
        }
        self->frames[i]->moving = true;
    }
    return FSC_OK;
}

fsc_status video_open(const video_format *format, fsc_context *context, worker_wake wake,
                      video_stream **result, fsc_error *error)
{
    video_stream *self = malloc(sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    *self = (video_stream){.job.run = read_frames,
                           .wake = wake,
                           .period = format->rate > 0 ? 1 / format->rate : 0,
                           .live = format->rate <= 0 && !system_is_file(format->path),
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&self->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    *result = self;

    fsc_status status = create_frames(self, context, format->width, format->height, error);
    if (status == FSC_OK) {
        status = raw_reader_open(format->path, &self->reader, error);
    }
    if (status == FSC_OK) {
        status = worker_create(wake, &self->thread, error);
    }
    if (status == FSC_OK) {
        worker_submit(self->thread, &self->job);
    }
    return status;
}

void video_close(video_stream *self)
{
    if (!self) {
        return;
    }
    self->stopping = true;
    video_pause(self, false); /* wakes the reader */
    if (self->reader) {
        raw_reader_interrupt(self->reader);
    }
    worker_wait(self->thread);
    worker_destroy(self->thread);
    if (self->reader) {
        raw_reader_close(self->reader);
    }
    picture_hold(&self->waiting, NULL);
    for (int i = 0; i < FRAME_COUNT; i++) {
        picture_hold(&self->frames[i], NULL);
    }
    pthread_cond_destroy(&self->changed);
    free(self);
}

bool video_take(video_stream *self, picture **holder)
{
    pthread_mutex_lock(&self->lock);
    bool taken = self->waiting != NULL;
    if (taken) {
        picture_hold(holder, self->waiting);
        picture_hold(&self->waiting, NULL);
        double now = system_seconds();
        if (self->progress.shown++ == 0) {
            self->first_taken = now;
        }
        self->progress.seconds = now - self->first_taken;
        self->progress.frame = self->frames_read;
        pthread_cond_broadcast(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    return taken;
}

void video_pause(video_stream *self, bool paused)
{
    pthread_mutex_lock(&self->lock);
    self->paused = paused;
    self->due = system_seconds() + self->period;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

video_progress video_poll(video_stream *self)
{
    if (worker_collect(self->thread) && self->job.status != FSC_OK) {
        self->progress.error = self->job.error;
    }
    pthread_mutex_lock(&self->lock);
    self->progress.ended = !worker_busy(self->thread) && !self->waiting;
    video_progress progress = self->progress;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return progress;
}
