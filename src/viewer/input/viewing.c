#include "viewer/input/viewing.h"

#include <math.h>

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
    return FSC_OK;
}
