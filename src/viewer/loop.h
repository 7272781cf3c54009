/* The main loop: events change the workbench, the preview follows it, and a frame is drawn only if
 * something that shows has changed. */
#ifndef VIEWER_LOOP_H
#define VIEWER_LOOP_H

#include "viewer/model/workbench.h"
#include "viewer/render/device.h"
#include "viewer/window.h"

/* Returns when the user quits. */
fsc_status loop_run(workbench *bench, main_window *window, filter_device *device, fsc_error *error);

#endif
