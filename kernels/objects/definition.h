/* fill_holes, to clean a mask
 *
 * White where the luma is not 0, and in each hole: an area of 0 from which no path of steps up,
 * down, left and right leads to the frame's edge.
 *
 * SciPy: `ndimage.binary_fill_holes(luma)`
 *
 * Example: `threshold=140,fill_holes` */

/* objects, to clean a mask
 *
 * Keeps the objects whose areas are from `min_area` to `max_area`, both included. An object is a
 * set of pixels whose luma is not 0, joined through any of eight neighbours. `edge=drop` also
 * removes those that touch the frame's edge.
 *
 * OpenCV: `connectedComponentsWithStats(luma, connectivity=8)` gives the areas and rectangles
 *
 * Example: `threshold=140,objects=200` */
#include "kernels/common/tally.h"
#include "kernels/objects/components.h"
#include "kernels/objects/settings.h"

#define HAS_STEPS

typedef fsc_objects_settings settings;

enum { COUNT_AREAS = LABELLING_STEPS, MARK_EDGES };

/* There is a place for each node, and the roots' are used. */
FUNCTION GLOBAL uint32_t *summaries_in(const operands *in)
{
    return parents_in(in) + pixel_count(&in->source);
}

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    const fsc_extent frame = {in->source.width, in->source.height};
    const fsc_schedule schedule = {2 * pixel_count(&in->source) * sizeof(uint32_t),
                                   {frame, frame, runs_of(frame.width, frame.height), frame}};
    return schedule;
}

FUNCTION void count_areas(const operands *in, int run, int y)
{
    tally pending = {0, 0};
    for (int x = run * RUN_LENGTH; x < end_of_run(run, in->source.width); x++) {
        const uint32_t root = component_at(in, x, y);
        if (root != NO_COMPONENT) {
            count_one(&pending, summaries_in(in) + root);
        }
    }
    settle(&pending);
}

FUNCTION void mark_edge(const operands *in, int x, int y)
{
    const bool at_edge =
        x == 0 || y == 0 || x == in->source.width - 1 || y == in->source.height - 1;
    if (at_edge && has_node(in, x, y)) {
        GLOBAL uint32_t *summary = summaries_in(in) + component_at(in, x, y);
        const uint32_t seen = shared_read(summary);
        shared_swap(summary, seen, seen | FSC_AT_EDGE);
    }
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    if (step < LABELLING_STEPS) {
        label_pixel(in, given->holes, step, x, y);
    } else if (step == COUNT_AREAS) {
        count_areas(in, x, y);
    } else {
        mark_edge(in, x, y);
    }
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const uint32_t root = component_at(in, x, y);
    const bool white =
        root == NO_COMPONENT ? given->holes : fsc_is_chosen(*given, summaries_in(in)[root]);
    return black_or_white(in, white, inside(&in->source, x, y).a);
}
