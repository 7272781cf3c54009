/* A control for each of a stage's parameters, made from the filter's descriptor alone. */
#ifndef VIEWER_PANEL_CARDS_PARAMETERS_H
#define VIEWER_PANEL_CARDS_PARAMETERS_H

#include "viewer/panel/widgets.h"

float panel_parameters_height(const fsc_chain *chain, int stage);
void panel_parameters_build(panel_frame *frame, int stage, ui_box box);

#endif
