/* The commands that take the chain beyond the window: to a benchmark, a folder, or text. */
#ifndef VIEWER_INPUT_CHAINS_RUNNING_H
#define VIEWER_INPUT_CHAINS_RUNNING_H

#include "viewer/model/workbench.h"

/* `form` is an export_form. A command line goes to the clipboard, and the others to a file. */
fsc_status running_export(workbench *bench, int form, fsc_error *error);

fsc_status running_benchmark(workbench *bench, int unused, fsc_error *error);
fsc_status running_close_benchmark(workbench *bench, int unused, fsc_error *error);
bool running_has_benchmark(const workbench *bench);

/* Opens its dialog, and starts when it is run again while that is open. */
fsc_status running_apply_folder(workbench *bench, int unused, fsc_error *error);
/* Stops the run, or closes the report of one that has ended. */
fsc_status running_stop_folder(workbench *bench, int unused, fsc_error *error);
bool running_has_folder_job(const workbench *bench);
/* For that dialog. The second takes a path that is in the choices already. */
void running_ask_for_folder(workbench *bench, bool is_output);
void running_take_folder(workbench *bench, bool is_output);

#endif
