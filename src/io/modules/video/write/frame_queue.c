#include "io/modules/video/write/frame_queue.h"

/* Waits while the queue holds `blocking` frames, and gives the one that `counter` stands at. */
static queued_frame *wait_for(frame_queue *self, int blocking, const int64_t *counter)
{
    os_mutex_lock(&self->lock);
    while (!self->stopped && self->pushed - self->popped == blocking) {
        os_condition_wait(&self->changed, &self->lock);
    }
    queued_frame *found = self->stopped ? NULL : &self->ring[*counter % FRAME_QUEUE_LENGTH];
    os_mutex_unlock(&self->lock);
    return found;
}

static void advance(frame_queue *self, int64_t *counter)
{
    os_mutex_lock(&self->lock);
    ++*counter;
    os_condition_broadcast(&self->changed);
    os_mutex_unlock(&self->lock);
}

queued_frame *frame_queue_back(frame_queue *self)
{
    queued_frame *back = wait_for(self, FRAME_QUEUE_LENGTH, &self->pushed);
    if (back && !back->frame) {
        back->frame = av_frame_alloc();
    }
    return back && back->frame ? back : NULL;
}

void frame_queue_push(frame_queue *self)
{
    advance(self, &self->pushed);
}

queued_frame *frame_queue_front(frame_queue *self)
{
    return wait_for(self, 0, &self->popped);
}

void frame_queue_pop(frame_queue *self)
{
    advance(self, &self->popped);
}

void frame_queue_stop(frame_queue *self)
{
    os_mutex_lock(&self->lock);
    self->stopped = true;
    os_condition_broadcast(&self->changed);
    os_mutex_unlock(&self->lock);
}

void frame_queue_destroy(frame_queue *self)
{
    for (int index = 0; index < FRAME_QUEUE_LENGTH; index++) {
        av_frame_free(&self->ring[index].frame);
    }
}
