/* The line above the cards: the choice of a chain, and what is done with a whole one. */
#ifndef VIEWER_PANEL_CARDS_CHAIN_HEADER_H
#define VIEWER_PANEL_CARDS_CHAIN_HEADER_H

#include "viewer/panel/widgets.h"

void panel_chain_header_build(panel_frame *frame, ui_box box);

#endif
