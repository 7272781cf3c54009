/* Hands frames from one thread to another, in order. They are few, and are used again. */
#ifndef IO_MODULES_VIDEO_WRITE_FRAME_QUEUE_H
#define IO_MODULES_VIDEO_WRITE_FRAME_QUEUE_H

#include "io/modules/video/common/ffmpeg.h"
#include "platform/thread.h"

enum { FRAME_QUEUE_LENGTH = 3 };

typedef struct queued_frame {
    AVFrame *frame;
    int64_t duration;
} queued_frame;

/* A zeroed queue is empty. */
typedef struct frame_queue {
    os_mutex lock;
    os_condition changed;
    queued_frame ring[FRAME_QUEUE_LENGTH];
    int64_t pushed;
    int64_t popped;
    bool stopped;
} frame_queue;

/* Waits for a frame to fill, which frame_queue_push then hands over. NULL once it is stopped, or if
 * memory ran out. */
queued_frame *frame_queue_back(frame_queue *self);
void frame_queue_push(frame_queue *self);
/* Waits for the oldest frame, which frame_queue_pop then gives back. NULL once it is stopped. */
queued_frame *frame_queue_front(frame_queue *self);
void frame_queue_pop(frame_queue *self);

/* Either thread may stop it. */
void frame_queue_stop(frame_queue *self);
void frame_queue_destroy(frame_queue *self);

#endif
