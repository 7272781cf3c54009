/* The commands for objects, the line and further inputs. A `direction` is 1 or -1. */
#ifndef VIEWER_INPUT_MEASURING_H
#define VIEWER_INPUT_MEASURING_H

#include "viewer/model/workbench.h"

/* Goes along the table's rows, and stops at its ends. */
fsc_status measuring_step_object(workbench *bench, int direction, fsc_error *error);
fsc_status measuring_sort_by_next(workbench *bench, int unused, fsc_error *error);
fsc_status measuring_reverse_order(workbench *bench, int unused, fsc_error *error);
fsc_status measuring_save_objects(workbench *bench, int unused, fsc_error *error);
fsc_status measuring_toggle_line(workbench *bench, int unused, fsc_error *error);

fsc_status measuring_open_input(workbench *bench, int unused, fsc_error *error);
fsc_status measuring_keep_input(workbench *bench, int unused, fsc_error *error);
/* The one that is compared with, or else the last. */
int measuring_input_to_close(const workbench *bench);
fsc_status measuring_close_input(workbench *bench, int unused, fsc_error *error);
/* Compares with the next input, and after the last with the original. */
fsc_status measuring_change_reference(workbench *bench, int unused, fsc_error *error);
/* Compares with a frame, by the wipe unless the two are compared already. */
void measuring_compare_with(workbench *bench, int frame);

#endif
