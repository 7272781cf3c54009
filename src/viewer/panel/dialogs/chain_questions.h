/* The dialogs in which a command on a whole chain is confirmed: its name, deleting it, and applying
 * it to a folder. */
#ifndef VIEWER_PANEL_DIALOGS_CHAIN_QUESTIONS_H
#define VIEWER_PANEL_DIALOGS_CHAIN_QUESTIONS_H

#include "viewer/panel/widgets.h"

/* Builds whichever is open. `is_new` says that it was not in the frame before. */
void panel_chain_questions_build(panel_frame *frame, bool is_new);
/* Returns whether one of them took the key. */
bool panel_chain_questions_press(workbench *bench, const window_event *event);

#endif
