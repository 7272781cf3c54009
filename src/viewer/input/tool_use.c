#include "viewer/input/tool_use.h"

#include <math.h>

enum { REACH_POINTS = 10, PICKED_SIDE = 3 };

static bool has_value(const value_summary *values, const float pixel[4])
{
    const double luma = values_luma(pixel);
    return isfinite(luma) && !(values->units.has_no_data && luma == values->units.no_data);
}

/* Takes the pixel under the pointer and, unless the zoom lets one be told from the next, its
 * neighbours. */
static fsc_status pick(tool_use *use, const workbench *bench, const tool_target *target,
                       fsc_error *error)
{
    const frame_geometry *size = &target->input->geometry;
    int x, y;
    if (!view_pixel_at(&bench->view, bench->pointer, &x, &y)) {
        return FSC_OK;
    }
    const int radius = bench->view.zoom < PICKED_SIDE ? PICKED_SIDE / 2 : 0;
    view_area area = {.x = (int)fmax(x - radius, 0), .y = (int)fmax(y - radius, 0)};
    area.width = (int)fmin(x + radius + 1, size->width) - area.x;
    area.height = (int)fmin(y + radius + 1, size->height) - area.y;
    float pixels[PICKED_SIDE * PICKED_SIDE][4];
    if (area.width < 1 || area.height < 1 ||
        !use->original.read(use->original.data, area, pixels)) {
        return FSC_OK;
    }
    fsc_status status = FSC_OK;
    for (int i = 0; i < area.width * area.height && status == FSC_OK; i++) {
        if (has_value(target->input, pixels[i])) {
            status = workbench_stage_tool(bench)->accept(target, pixels[i], use->adds, error);
            use->adds = true;
        }
    }
    return status;
}

/* The middle of the pixel under the pointer, or of the nearest one, in the source. */
static view_point line_position(const workbench *bench)
{
    const frame_geometry *shown = &bench->display.values[SIDE_RESULT].geometry;
    const view_point at = view_to_image(&bench->view, bench->pointer);
    return transform_apply(shown->to_source,
                           (view_point){fmin(fmax(floor(at.x), 0), shown->width - 1) + 0.5,
                                        fmin(fmax(floor(at.y), 0), shown->height - 1) + 0.5});
}

/* A press takes hold of an end of the line that is in reach, and otherwise starts another. */
static void start_line(tool_use *use, workbench *bench)
{
    const tool_drag *drag = &use->drag;
    view_point ends[2];
    const bool drawn = workbench_line(bench, ends);
    for (use->line_end = 0; drawn && use->line_end < 2; use->line_end++) {
        if (fabs(ends[use->line_end].x - drag->start.x) <= drag->reach.x &&
            fabs(ends[use->line_end].y - drag->start.y) <= drag->reach.y) {
            return;
        }
    }
    bench->line[0] = line_position(bench);
    bench->has_line = true;
    use->line_end = 1;
}

bool tool_use_start(tool_use *use, workbench *bench, bool shifted, double scale)
{
    const view_point pixel = view_pixel_size(&bench->view);
    use->drag = (tool_drag){
        .start = view_to_image(&bench->view, bench->pointer),
        .reach = {REACH_POINTS * scale / pixel.x, REACH_POINTS * scale / pixel.y},
    };
    use->adds = shifted;
    tool_target target;
    if (bench->tool == TOOL_LINE && bench->source) {
        start_line(use, bench);
    } else if (!workbench_tool_target(bench, &target)) {
        return false;
    } else if (workbench_stage_tool(bench)->find_corners) {
        workbench_stage_tool(bench)->find_corners(&target, use->drag.corners);
    }
    bench->dragging_tool = true;
    tool_use_move(use, bench);
    return true;
}

void tool_use_move(tool_use *use, workbench *bench)
{
    tool_target target;
    fsc_error error;
    if (!bench->dragging_tool) {
        return;
    }
    use->drag.now = view_to_image(&bench->view, bench->pointer);
    if (bench->tool == TOOL_LINE) {
        bench->line[use->line_end] = line_position(bench);
    } else if (workbench_tool_target(bench, &target)) {
        const stage_tool *tool = workbench_stage_tool(bench);
        if ((tool->reshape ? tool->reshape(&target, &use->drag, &error)
                           : pick(use, bench, &target, &error)) != FSC_OK) {
            messages_notice(&bench->notices, NOTICE_HINT, "%s", error.message);
        }
    }
}

void tool_use_end(workbench *bench)
{
    if (bench->dragging_tool) {
        bench->dragging_tool = false;
        workbench_end_edit(bench);
    }
}
