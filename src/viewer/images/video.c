#include "viewer/images/video.h"

#include "io/files/file.h"
#include "io/video/camera.h"
#include "io/video/raw_reader.h"
#include "platform/clock.h"
#include "platform/files/path.h"
#include "platform/thread.h"

#include <stdlib.h>

/* Raw frames are reused. At worst seven are in use: one is being read, one waits, one is being
 * filtered, one is on show, one is being inspected, one was inspected last, and one was searched
 * for objects. */
enum { FRAME_COUNT = 7 };

/* A stream that is later than this has stalled: its clock starts again, and it does not rush. */
static const double STALL_SECONDS = 0.5;

struct video_stream {
    worker_job job;
    worker *thread;
    worker_wake wake;
    const char *path;
    camera *camera; /* or else the next two */
    raw_reader *reader;
    picture *frames[FRAME_COUNT];
    double period; /* 0 with no rate */
    bool live;
    atomic_bool stopping;

    os_mutex lock; /* for all that follows */
    os_condition changed;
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
    os_mutex_lock(&self->lock);
    while (!found && !self->stopping) {
        for (int i = 0; i < FRAME_COUNT && !found; i++) {
            if (self->frames[i]->references == 1) {
                found = self->frames[i];
            }
        }
        if (!found) {
            os_condition_wait(&self->changed, &self->lock);
        }
    }
    os_mutex_unlock(&self->lock);
    return found;
}

static void wait_until_due(video_stream *self)
{
    if (os_clock_seconds() > self->due + STALL_SECONDS) {
        self->due = os_clock_seconds();
    }
    while (!self->stopping && !self->paused && os_clock_seconds() < self->due) {
        os_condition_wait_until(&self->changed, &self->lock, self->due);
    }
    self->due += self->period;
}

static void publish(video_stream *self, picture *frame)
{
    os_mutex_lock(&self->lock);
    if (self->period > 0) {
        wait_until_due(self);
    }
    while (!self->stopping && !self->live && self->waiting && (self->paused || self->period == 0)) {
        os_condition_wait(&self->changed, &self->lock);
    }
    if (!self->stopping) {
        self->progress.dropped += self->waiting && !self->paused;
        self->frames_read++;
        picture_hold(&self->waiting, frame);
    }
    os_mutex_unlock(&self->lock);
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
        next->values = values_of_source(&next->frame, NULL);
        publish(self, next);
    }
    return FSC_OK;
}

static fsc_status read_camera(worker_job *job, fsc_error *error)
{
    video_stream *self = (video_stream *)job;
    while (!self->stopping) {
        image taken;
        picture *next = NULL;
        if (camera_read(self->camera, &self->stopping, &taken, error) ||
            picture_create(&taken.frame, os_path_name(self->path), &next, error)) {
            return error->status;
        }
        next->values = values_of_source(&next->frame, &taken.units);
        next->is_video = true;
        publish(self, next);
        picture_hold(&next, NULL);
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
        self->frames[i]->is_video = true;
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
    *self = (video_stream){.job.run = format->width > 0 ? read_frames : read_camera,
                           .path = format->path,
                           .wake = wake,
                           .period = format->rate > 0 ? 1 / format->rate : 0,
                           .live = format->rate <= 0 &&
                                   !file_identify(format->path, FILE_INPUT).exists};
    *result = self;

    fsc_status status = format->width > 0
                            ? create_frames(self, context, format->width, format->height, error)
                            : camera_open(format->path, &self->camera, error);
    if (status == FSC_OK && format->width > 0) {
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
    camera_close(self->camera);
    picture_hold(&self->waiting, NULL);
    for (int i = 0; i < FRAME_COUNT; i++) {
        picture_hold(&self->frames[i], NULL);
    }
    free(self);
}

bool video_take(video_stream *self, picture **holder)
{
    os_mutex_lock(&self->lock);
    bool taken = self->waiting != NULL;
    if (taken) {
        picture_hold(holder, self->waiting);
        picture_hold(&self->waiting, NULL);
        double now = os_clock_seconds();
        if (self->progress.shown++ == 0) {
            self->first_taken = now;
        }
        self->progress.seconds = now - self->first_taken;
        self->progress.frame = self->frames_read;
        os_condition_broadcast(&self->changed);
    }
    os_mutex_unlock(&self->lock);
    return taken;
}

void video_pause(video_stream *self, bool paused)
{
    os_mutex_lock(&self->lock);
    self->paused = paused;
    self->due = os_clock_seconds() + self->period;
    os_condition_broadcast(&self->changed);
    os_mutex_unlock(&self->lock);
}

video_progress video_poll(video_stream *self)
{
    if (worker_collect(self->thread) && self->job.status != FSC_OK) {
        self->progress.error = self->job.error;
    }
    os_mutex_lock(&self->lock);
    self->progress.ended = !worker_busy(self->thread) && !self->waiting;
    video_progress progress = self->progress;
    os_condition_broadcast(&self->changed);
    os_mutex_unlock(&self->lock);
    return progress;
}
