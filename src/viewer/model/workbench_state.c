/* The functions of workbench.h that only read it. */
#include "viewer/model/workbench.h"

#include <math.h>
#include <string.h>

chain_entry *workbench_entry(const workbench *bench)
{
    return bench->chains.entries[bench->chains.current];
}

fsc_chain *workbench_chain(const workbench *bench)
{
    return workbench_entry(bench)->history.chain;
}

int workbench_viewed_count(const workbench *bench)
{
    return bench->viewed_stage == WHOLE_CHAIN ? fsc_chain_length(workbench_chain(bench))
                                              : bench->viewed_stage + 1;
}

int workbench_wipe_x(const workbench *bench)
{
    return bench->view.area.x + (int)lround(bench->wipe * bench->view.area.width);
}

display_side workbench_adjusted_side(const workbench *bench)
{
    return bench->original || bench->adjust_original ? SIDE_ORIGINAL : SIDE_RESULT;
}

int workbench_page_count(const workbench *bench)
{
    return bench->source && !bench->video ? bench->source->page_count : 0;
}

picture_set workbench_pictures(const workbench *bench)
{
    picture_set pictures = {.source = bench->source, .input_count = bench->inputs.count};
    memcpy(pictures.inputs, bench->inputs.inputs, sizeof pictures.inputs);
    return pictures;
}

int workbench_input_frame(const workbench *bench, int stage, fsc_port port)
{
    const picture_set pictures = workbench_pictures(bench);
    return frames_read_by(&pictures, workbench_chain(bench), stage, port);
}

void workbench_append_frame_name(const workbench *bench, int frame, char *text, size_t size)
{
    const picture_set pictures = workbench_pictures(bench);
    frames_append_name(&pictures, workbench_chain(bench), frame, text, size);
}

fsc_status workbench_result_task(const workbench *bench, frame_task *task, fsc_error *error)
{
    if (!bench->source) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "no frame has come yet");
    }
    const picture_set pictures = workbench_pictures(bench);
    const fsc_status status =
        task_assign(task, &pictures, workbench_chain(bench), workbench_viewed_count(bench), error);
    if (status == FSC_OK) {
        live_filters_hold_back(&bench->filters, task->chain);
    }
    return status;
}

const stage_tool *workbench_stage_tool(const workbench *bench)
{
    const bool usable = bench->tool == TOOL_STAGE &&
                        workbench_input_frame(bench, bench->stage, FSC_PORT_FROM) != FRAME_NONE;
    return usable ? tools_find(fsc_chain_filter(workbench_chain(bench), bench->stage)) : NULL;
}

bool workbench_tool_target(const workbench *bench, tool_target *target)
{
    const stage_tool *tool = workbench_stage_tool(bench);
    const display_side side = tool && tool->accept ? SIDE_ORIGINAL : SIDE_RESULT;
    *target = (tool_target){workbench_chain(bench), bench->stage, &bench->display.values[side]};
    return tool && bench->drawn_frames[side] == workbench_shown_frame(bench, side) &&
           bench->drawn_frames[SIDE_RESULT] == workbench_shown_frame(bench, SIDE_RESULT);
}

int workbench_shown_frame(const workbench *bench, display_side side)
{
    const stage_tool *tool = workbench_stage_tool(bench);
    if (!tool) {
        return side == SIDE_RESULT ? workbench_viewed_count(bench) : bench->reference;
    }
    const int input = workbench_input_frame(bench, bench->stage, FSC_PORT_FROM);
    if (tool->accept) {
        return side == SIDE_RESULT ? bench->stage + 1 : input;
    }
    return side == SIDE_RESULT ? input : bench->reference;
}

comparison workbench_comparison(const workbench *bench)
{
    const stage_tool *tool = workbench_stage_tool(bench);
    return !tool ? bench->compare : tool->accept ? COMPARE_OBJECTS : COMPARE_NOTHING;
}

bool workbench_shows_objects(const workbench *bench)
{
    return bench->compare == COMPARE_OBJECTS && !workbench_stage_tool(bench);
}

bool workbench_line(const workbench *bench, view_point ends[2])
{
    const transform from_source =
        transform_inverse(bench->display.values[SIDE_RESULT].geometry.to_source);
    ends[0] = transform_apply(from_source, bench->line[0]);
    ends[1] = transform_apply(from_source, bench->line[1]);
    return bench->tool == TOOL_LINE && bench->has_line && isfinite(ends[0].x + ends[1].x);
}
