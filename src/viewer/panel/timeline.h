/* The bar under a video or a stack: it plays, steps and seeks. */
#ifndef VIEWER_PANEL_TIMELINE_H
#define VIEWER_PANEL_TIMELINE_H

#include "viewer/panel/widgets.h"

void panel_timeline_build(panel_frame *frame, ui_box box);

#endif
