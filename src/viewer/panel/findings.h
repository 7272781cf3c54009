/* The lower part of the side panel: the histogram, and one pixel's way through the chain. */
#ifndef VIEWER_PANEL_FINDINGS_H
#define VIEWER_PANEL_FINDINGS_H

#include "viewer/panel/widgets.h"

/* Takes the room that it needs from the bottom of `side`. */
void panel_findings_build(panel_frame *frame, ui_box *side);

#endif
