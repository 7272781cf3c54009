/* The plot of the values along the line. */
#ifndef VIEWER_PANEL_PLOT_H
#define VIEWER_PANEL_PLOT_H

#include "viewer/panel/widgets.h"

/* Returns the sample that the pointer is over, or NULL. */
const profile_sample *panel_plot_build(panel_frame *frame, ui_box box);
/* Marks that on the image, in the layer that lies over it. */
void panel_plot_build_mark(const panel_frame *frame, const profile_sample *sample);

#endif
