/* The first step of "Save as": the format, the depth and the quality. */
#ifndef VIEWER_PANEL_FILES_SAVE_DIALOG_H
#define VIEWER_PANEL_FILES_SAVE_DIALOG_H

#include "viewer/panel/widgets.h"

/* Both do nothing unless it is the workbench's dialog. The second says if it used the key. */
void panel_save_dialog_build(panel_frame *frame);
bool panel_save_dialog_press(workbench *bench, const window_event *event);

#endif
