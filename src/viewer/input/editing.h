/* The commands that change the chain or what of it is selected. A `direction` is 1 or -1. */
#ifndef VIEWER_INPUT_EDITING_H
#define VIEWER_INPUT_EDITING_H

#include "viewer/model/workbench.h"

fsc_status editing_toggle_stage(workbench *bench, int stage, fsc_error *error);
fsc_status editing_toggle_all(workbench *bench, int unused, fsc_error *error);
fsc_status editing_select_stage(workbench *bench, int direction, fsc_error *error);
fsc_status editing_select_parameter(workbench *bench, int direction, fsc_error *error);
/* Numbers stop at their limits; choices and switches go round. */
fsc_status editing_step_parameter(workbench *bench, int steps, fsc_error *error);
fsc_status editing_add_stage(workbench *bench, int unused, fsc_error *error);
fsc_status editing_change_filter(workbench *bench, int direction, fsc_error *error);
fsc_status editing_remove_stage(workbench *bench, int unused, fsc_error *error);
fsc_status editing_move_stage(workbench *bench, int direction, fsc_error *error);
fsc_status editing_change_chain(workbench *bench, int direction, fsc_error *error);
fsc_status editing_step_history(workbench *bench, int direction, fsc_error *error);

#endif
