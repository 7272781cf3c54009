#include "viewer/input/viewing.h"

#include <math.h>

enum { LARGEST_GAIN = 64, KEY_STEPS_TO_DOUBLE = 2 };

fsc_status viewing_show_original(workbench *bench, int held, fsc_error *error)
{
    (void)error;
    bench->original = held;
    return FSC_OK;
}

fsc_status viewing_compare(workbench *bench, int kind, fsc_error *error)
{
    (void)error;
    bench->compare = bench->compare == (comparison)kind && bench->tool != TOOL_STAGE
                         ? COMPARE_NOTHING
                         : (comparison)kind;
    /* A stage's tool would hide any of them, and the line's plot the table of objects. */
    if (bench->tool == TOOL_STAGE || bench->compare == COMPARE_OBJECTS) {
        bench->tool = TOOL_NONE;
    }
    return FSC_OK;
}

fsc_status viewing_change_gain(workbench *bench, int unused, fsc_error *error)
{
    (void)unused, (void)error;
    if (bench->compare == COMPARE_DIFFERENCE) {
        bench->gain = bench->gain == LARGEST_GAIN ? 1 : bench->gain * 2;
    }
    bench->compare = COMPARE_DIFFERENCE;
    return FSC_OK;
}

fsc_status viewing_stop_at_stage(workbench *bench, int unused, fsc_error *error)
{
    (void)unused, (void)error;
    bench->viewed_stage = bench->viewed_stage == bench->stage ? WHOLE_CHAIN : bench->stage;
    return FSC_OK;
}

static view_point zoom_anchor(const workbench *bench)
{
    int x, y;
    return view_pixel_at(&bench->view, bench->pointer, &x, &y) ? bench->pointer
                                                               : view_middle(&bench->view);
}

fsc_status viewing_zoom(workbench *bench, int steps, fsc_error *error)
{
    (void)error;
    view_zoom_by(&bench->view, steps, KEY_STEPS_TO_DOUBLE, zoom_anchor(bench));
    return FSC_OK;
}

fsc_status viewing_reset_zoom(workbench *bench, int fit, fsc_error *error)
{
    (void)error;
    if (fit) {
        view_fit(&bench->view);
    } else {
        view_zoom_to(&bench->view, 1, zoom_anchor(bench));
    }
    return FSC_OK;
}

fsc_status viewing_set_range_mode(workbench *bench, int mode, fsc_error *error)
{
    (void)error;
    bench->display.mode = (range_mode)mode;
    return FSC_OK;
}

fsc_status viewing_hold_range(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    const fsc_range range = display_range(&bench->display, SIDE_RESULT);
    return display_hold(&bench->display, SIDE_RESULT, range.black, range.white, error);
}

fsc_status viewing_brighten(workbench *bench, int direction, fsc_error *error)
{
    const display_side side = workbench_adjusted_side(bench);
    const fsc_range range = display_range(&bench->display, side);
    return display_hold(&bench->display, side, range.black,
                        range_value_at(range, exp2(-0.5 * direction)), error);
}

fsc_status viewing_change_colour_map(workbench *bench, int direction, fsc_error *error)
{
    (void)error;
    bench->display.map = ((int)bench->display.map + MAP_COUNT + direction) % MAP_COUNT;
    return FSC_OK;
}

fsc_status viewing_change_channel(workbench *bench, int direction, fsc_error *error)
{
    if (display_is_grey(&bench->display)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the image has only one channel");
    }
    bench->display.channel =
        ((int)bench->display.channel + CHANNEL_COUNT + direction) % CHANNEL_COUNT;
    return FSC_OK;
}

/* The panel holds the width to what the window has room for. */
fsc_status viewing_widen_panel(workbench *bench, int steps, fsc_error *error)
{
    enum { POINTS_IN_A_STEP = 40 };
    (void)error;
    bench->panel_widening += steps * POINTS_IN_A_STEP;
    bench->panel_was_sized = true;
    return FSC_OK;
}
