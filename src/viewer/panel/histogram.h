/* The histogram, and the controls of the display range, the channel and false colour. */
#ifndef VIEWER_PANEL_HISTOGRAM_H
#define VIEWER_PANEL_HISTOGRAM_H

#include "viewer/panel/widgets.h"

/* Takes its room from the bottom of `side`. */
void panel_histogram_build(panel_frame *frame, ui_box *side);

#endif
