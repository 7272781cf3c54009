/* The commands that take the chain beyond the window: to a benchmark, or text. */
#ifndef VIEWER_INPUT_CHAINS_RUNNING_H
#define VIEWER_INPUT_CHAINS_RUNNING_H

#include "viewer/model/workbench.h"

/* `form` is an export_form. A command line goes to the clipboard, and the others to a file. */
fsc_status running_export(workbench *bench, int form, fsc_error *error);

fsc_status running_benchmark(workbench *bench, int unused, fsc_error *error);
fsc_status running_close_benchmark(workbench *bench, int unused, fsc_error *error);
bool running_has_benchmark(const workbench *bench);

#endif
