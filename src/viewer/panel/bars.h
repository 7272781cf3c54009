/* The bars above and below the image, and the labels and messages that lie on it. */
#ifndef VIEWER_PANEL_BARS_H
#define VIEWER_PANEL_BARS_H

#include "viewer/panel/widgets.h"

void panel_bars_build_top(panel_frame *frame, ui_box box);
void panel_bars_build_status(panel_frame *frame, ui_box box);
/* In the layer that lies over the image. */
void panel_bars_build_overlay(const panel_frame *frame);

#endif
