/* One frame to be made, with its own copy of the chain and its own hold on the pictures, so that a
 * thread can work on it while the user goes on. */
#ifndef VIEWER_MODEL_TASK_H
#define VIEWER_MODEL_TASK_H

#include "viewer/model/frames.h"

/* A zeroed task is empty, and equals no other. */
typedef struct frame_task {
    picture_set pictures;
    fsc_chain *chain; /* cut after the stage that makes the frame */
    int frame;
} frame_task;

/* After a failure the task is as it was. */
fsc_status task_assign(frame_task *task, const picture_set *pictures, const fsc_chain *chain,
                       int frame, fsc_error *error);
fsc_status task_copy(frame_task *task, const frame_task *other, fsc_error *error);
void task_clear(frame_task *task);
bool task_same(const frame_task *first, const frame_task *second);

/* As the functions of frames.h. A task that is only an input has that as its source. */
fsc_status task_describe(const frame_task *task, value_summary *values, fsc_error *error);
void task_prepare_run(const frame_task *task, prepared_run *run);

#endif
