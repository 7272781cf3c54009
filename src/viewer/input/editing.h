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
/* By any number of places. */
fsc_status editing_move_stage(workbench *bench, int places, fsc_error *error);
/* These fold the selected stage's card, or every card, or else unfold them. */
fsc_status editing_fold_stage(workbench *bench, int unused, fsc_error *error);
fsc_status editing_fold_all(workbench *bench, int unused, fsc_error *error);
/* Has a port of the selected stage read a frame, which is the source, an earlier one or an input.
 */
fsc_status editing_connect(workbench *bench, fsc_port port, int frame, fsc_error *error);
/* The frames that a stage may read, from `frame` = FRAME_NONE until that is given again. */
int editing_next_readable(const workbench *bench, int stage, int frame);
/* Has a port read the next of those, round the ends. */
fsc_status editing_change_input(workbench *bench, int port, fsc_error *error);
fsc_status editing_toggle_tool(workbench *bench, int unused, fsc_error *error);
fsc_status editing_change_chain(workbench *bench, int direction, fsc_error *error);
fsc_status editing_step_history(workbench *bench, int direction, fsc_error *error);

#endif
