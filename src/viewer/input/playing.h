/* The commands that play a video, a stack or a camera, and move through it. A `direction` is 1 or
 * -1. */
#ifndef VIEWER_INPUT_PLAYING_H
#define VIEWER_INPUT_PLAYING_H

#include "viewer/model/workbench.h"

/* Opens the last camera, or else the first that there is; or closes it. */
fsc_status playing_toggle_camera(workbench *bench, int unused, fsc_error *error);
fsc_status playing_pause(workbench *bench, int unused, fsc_error *error);
/* Pauses whatever is playing, so that the frame on show stays. */
void playing_stop(workbench *bench);
fsc_status playing_loop(workbench *bench, int unused, fsc_error *error);
fsc_status playing_step(workbench *bench, int direction, fsc_error *error);
fsc_status playing_skip(workbench *bench, int seconds, fsc_error *error);
fsc_status playing_go_to_end(workbench *bench, int direction, fsc_error *error);

/* For the menu. */
bool playing_has_pages(const workbench *bench);
bool playing_has_frames(const workbench *bench);
bool playing_loops(const workbench *bench);

#endif
