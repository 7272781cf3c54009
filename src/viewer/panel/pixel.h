/* The values under the pointer, in the original and after each stage. */
#ifndef VIEWER_PANEL_PIXEL_H
#define VIEWER_PANEL_PIXEL_H

#include "viewer/panel/widgets.h"

void panel_pixel_build(const panel_frame *frame, ui_box box, int rows);

#endif
