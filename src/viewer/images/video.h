/* A stream, read on a thread: raw frames from a file or a pipe, or a camera's.
 *
 * A pipe or a camera is live: it is read as fast as it is written, and a frame that a newer one
 * overtakes is dropped. A file waits for the window, and drops nothing. With a rate, either is
 * played by the clock, and a frame that is overtaken is dropped. */
#ifndef VIEWER_IMAGES_VIDEO_H
#define VIEWER_IMAGES_VIDEO_H

#include "viewer/common/worker.h"
#include "viewer/images/picture.h"

typedef struct video_stream video_stream;

typedef struct video_format {
    const char *path; /* "-" is standard input; it outlives the stream */
    int width;        /* 0 for a camera */
    int height;
    double rate; /* frames a second, or 0 */
} video_format;

typedef struct video_progress {
    long long frame; /* the number of the last one taken, from 1 */
    long long shown;
    long long dropped; /* leaving out those of a live stream that passed during a pause */
    double seconds;    /* from the first frame taken to the last */
    bool ended;        /* and every frame has been taken */
    fsc_error error;   /* its status is FSC_OK unless the stream ended badly */
} video_progress;

/* `context` only allocates the frames, so that they are pinned for its GPU. */
fsc_status video_open(const video_format *format, fsc_context *context, worker_wake wake,
                      video_stream **result, fsc_error *error);
void video_close(video_stream *self);

/* Makes `*holder` hold the newest frame, if one has come since the last call. */
bool video_take(video_stream *self, picture **holder);
void video_pause(video_stream *self, bool paused);
/* Also lets the reader know that frames may have been released: call it on every turn. */
video_progress video_poll(video_stream *self);

#endif
