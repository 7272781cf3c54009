/* The list of keys, the question before quitting, and the way to those in dialogs/. */
#ifndef VIEWER_PANEL_DIALOGS_H
#define VIEWER_PANEL_DIALOGS_H

#include "viewer/panel/dialogs/filter_list.h"

/* Zeroed at first. */
typedef struct dialog_state {
    dialog_kind shown; /* in the frame that was built last */
    filter_search search;
} dialog_state;

void panel_dialogs_build(panel_frame *frame, dialog_state *self);
/* Returns whether a dialog that reads keys itself took this one. */
bool panel_dialogs_press(workbench *bench, dialog_state *self, const window_event *event);

#endif
