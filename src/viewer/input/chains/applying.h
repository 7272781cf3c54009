/* The commands that have `apply` save a folder's results, or a whole video. One runs at a time. */
#ifndef VIEWER_INPUT_CHAINS_APPLYING_H
#define VIEWER_INPUT_CHAINS_APPLYING_H

#include "viewer/model/workbench.h"

/* Opens its dialog, and starts when it is run again while that is open. */
fsc_status applying_to_folder(workbench *bench, int unused, fsc_error *error);
/* Stops the run, or closes the report of one that has ended. */
fsc_status applying_stop(workbench *bench, int unused, fsc_error *error);
bool applying_has_job(const workbench *bench);
/* For that dialog. The second takes a path that is in the choices already. */
void applying_ask_for_folder(workbench *bench, bool is_output);
void applying_take_folder(workbench *bench, bool is_output);

/* The first asks for a name. The second replaces any file of that name. */
fsc_status applying_save_video(workbench *bench, int unused, fsc_error *error);
fsc_status applying_save_video_under(workbench *bench, const char *path, fsc_error *error);
bool applying_has_video(const workbench *bench);

#endif
