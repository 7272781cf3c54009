/* The commands that change what is shown, and how. A `direction` is 1 or -1. */
#ifndef VIEWER_INPUT_VIEWING_H
#define VIEWER_INPUT_VIEWING_H

#include "viewer/model/workbench.h"

fsc_status viewing_show_original(workbench *bench, int held, fsc_error *error);
fsc_status viewing_compare(workbench *bench, int kind, fsc_error *error);
fsc_status viewing_change_gain(workbench *bench, int unused, fsc_error *error);
fsc_status viewing_stop_at_stage(workbench *bench, int unused, fsc_error *error);
fsc_status viewing_zoom(workbench *bench, int steps, fsc_error *error);
fsc_status viewing_reset_zoom(workbench *bench, int fit, fsc_error *error);

fsc_status viewing_set_range_mode(workbench *bench, int mode, fsc_error *error);
fsc_status viewing_hold_range(workbench *bench, int unused, fsc_error *error);
/* Moves the range's white by half a stop. */
fsc_status viewing_brighten(workbench *bench, int direction, fsc_error *error);
fsc_status viewing_change_colour_map(workbench *bench, int direction, fsc_error *error);
fsc_status viewing_change_channel(workbench *bench, int direction, fsc_error *error);
fsc_status viewing_widen_panel(workbench *bench, int steps, fsc_error *error);

#endif
