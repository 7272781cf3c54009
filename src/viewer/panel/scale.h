/* The scale that says what each false colour stands for. */
#ifndef VIEWER_PANEL_SCALE_H
#define VIEWER_PANEL_SCALE_H

#include "viewer/panel/widgets.h"

/* Draws it over the bottom of the image, if there is false colour, and takes that from `room`. */
void panel_scale_build(const panel_frame *frame, ui_box *room);

#endif
