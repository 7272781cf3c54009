/* The values under the pointer, in the original and after each stage, wherever
 * the stages have moved that pixel to. */
#ifndef VIEWER_PANEL_PIXEL_H
#define VIEWER_PANEL_PIXEL_H

#include "viewer/panel/widgets.h"

/* Takes its room from the bottom of `side`. */
void panel_pixel_build(const panel_frame *frame, ui_box *side);

#endif
