/* The foot of the card of a stage with the user's own filter: how its file stands, its time as a
 * multiple of a copy's, and what the check found. */
#ifndef VIEWER_PANEL_CARDS_LOADED_STAGE_H
#define VIEWER_PANEL_CARDS_LOADED_STAGE_H

#include "viewer/panel/widgets.h"

/* 0 for a built-in filter. */
float panel_loaded_stage_height(const workbench *bench, int stage, float width);
void panel_loaded_stage_build(panel_frame *frame, int stage, ui_box box);

#endif
