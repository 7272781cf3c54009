#include "viewer/model/task.h"

#include "viewer/model/chains.h"

static void hold_pictures(picture_set *holder, const picture_set *pictures)
{
    picture_hold(&holder->source, pictures->source);
    for (int i = 0; i < FSC_MAX_INPUTS; i++) {
        picture_hold(&holder->inputs[i].picture, pictures->inputs[i].picture);
    }
    *holder = *pictures;
}

fsc_status task_assign(frame_task *task, const picture_set *pictures, const fsc_chain *chain,
                       int frame, fsc_error *error)
{
    const fsc_status status =
        chains_assign_head(&task->chain, chain, frames_is_input(frame) ? 0 : frame, error);
    if (status == FSC_OK) {
        hold_pictures(&task->pictures, pictures);
        task->frame = frame;
    }
    return status;
}

fsc_status task_copy(frame_task *task, const frame_task *other, fsc_error *error)
{
    return task_assign(task, &other->pictures, other->chain, other->frame, error);
}

void task_clear(frame_task *task)
{
    hold_pictures(&task->pictures, &(picture_set){0});
    fsc_chain_destroy(task->chain);
    *task = (frame_task){0};
}

bool task_same(const frame_task *first, const frame_task *second)
{
    if (first->frame != second->frame || !chains_same(first->chain, second->chain)) {
        return false;
    }
    const picture *whole = frames_picture(&first->pictures, first->frame);
    return whole ? whole == frames_picture(&second->pictures, second->frame)
                 : first->pictures.source == second->pictures.source &&
                       frames_same_inputs(&first->pictures, &second->pictures);
}

fsc_status task_describe(const frame_task *task, value_summary *values, fsc_error *error)
{
    return frames_describe(&task->pictures, task->chain, task->frame, values, error);
}

void task_prepare_run(const frame_task *task, prepared_run *run)
{
    picture_set pictures = task->pictures;
    if (frames_is_input(task->frame)) {
        pictures.source = frames_picture(&pictures, task->frame);
    }
    frames_prepare_run(&pictures, task->chain, run);
}
