#include "viewer/render/marks.h"

#include "viewer/render/program.h"

#include "fsc_glad.h"

#include <math.h>

extern const unsigned char mark_vert[];
extern const unsigned char mark_frag[];

/* In points. */
static const double LINE_RADIUS = 0.9;
static const double HANDLE_RADIUS = 4.5;
static const double BORDER = 1;
static const double OBJECT_MARGIN = 4;

static const float BORDER_COLOUR[] = {0, 0, 0, 0.7F};
static const float MARK_COLOUR[] = {1, 0.84F, 0.04F, 1};

/* A closed path, in window positions. */
typedef struct mark_path {
    view_point points[TOOL_CORNERS];
    int count;
    bool has_handles;
} mark_path;

static mark_path choose_path(const workbench *bench, double scale)
{
    mark_path path = {.has_handles = true};
    tool_target target;
    view_area box;
    if (workbench_tool_target(bench, &target) && workbench_stage_tool(bench)->find_corners) {
        workbench_stage_tool(bench)->find_corners(&target, path.points);
        path.count = TOOL_CORNERS;
    } else if (workbench_line(bench, path.points)) {
        path.count = 2;
    } else if (workbench_shows_objects(bench) && finder_selected_area(&bench->objects, &box)) {
        const view_point pixel = view_pixel_size(&bench->view);
        const view_point margin = {OBJECT_MARGIN * scale / pixel.x,
                                   OBJECT_MARGIN * scale / pixel.y};
        const double left = box.x - margin.x, right = box.x + box.width + margin.x;
        const double top = box.y - margin.y, bottom = box.y + box.height + margin.y;
        path = (mark_path){{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4, false};
    }
    for (int i = 0; i < path.count; i++) {
        path.points[i] = view_to_window(&bench->view, path.points[i]);
    }
    return path;
}

/* The point of a line that is nearest to the window's corner, and then `offset` further along. At
 * a high zoom the line's own ends may be too far away for a float. */
static view_point point_near_window(view_point start, view_point end, double offset)
{
    const view_point step = {end.x - start.x, end.y - start.y};
    const double length = fmax(hypot(step.x, step.y), 1e-9);
    const double nearest = -(start.x * step.x + start.y * step.y) / length;
    const double share = fmin(fmax((nearest + offset) / length, 0), 1);
    return (view_point){start.x + share * step.x, start.y + share * step.y};
}

static void draw_segment(unsigned program, view_point start, view_point end, double radius,
                         window_surface surface)
{
    const double diagonal = hypot(surface.width, surface.height);
    const view_point from = point_near_window(start, end, -diagonal);
    const view_point to = point_near_window(start, end, diagonal);
    program_set_pair(program, "start", from.x, from.y);
    program_set_pair(program, "end", to.x, to.y);
    program_set_number(program, "radius", radius * surface.scale);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_path(unsigned program, const mark_path *path, const float colour[4], double border,
                      window_surface surface)
{
    glUniform4fv(glGetUniformLocation(program, "ink"), 1, colour);
    for (int i = 0; i < path->count; i++) {
        const view_point point = path->points[i];
        if (i > 0 || path->count > 2) {
            draw_segment(program, point, path->points[(i + 1) % path->count], LINE_RADIUS + border,
                         surface);
        }
        if (path->has_handles) {
            draw_segment(program, point, point, HANDLE_RADIUS + border, surface);
        }
    }
}

fsc_status marks_draw(unsigned *program, const workbench *bench, window_surface surface,
                      fsc_error *error)
{
    const mark_path path = choose_path(bench, surface.scale);
    if (path.count == 0) {
        return FSC_OK;
    }
    const fsc_status status =
        program_use(program, &(program_sources){"", mark_vert, {mark_frag}}, error);
    if (status == FSC_OK) {
        program_set_pair(*program, "window", surface.width, surface.height);
        draw_path(*program, &path, BORDER_COLOUR, BORDER, surface);
        draw_path(*program, &path, MARK_COLOUR, 0, surface);
    }
    return status;
}
