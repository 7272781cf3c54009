/* The upper part of the side panel: the chain's name and a card for each stage. */
#ifndef VIEWER_PANEL_CARDS_STAGES_H
#define VIEWER_PANEL_CARDS_STAGES_H

#include "viewer/panel/cards/reorder.h"

/* With `reveal`, it scrolls to the selected stage. */
void panel_stages_build(panel_frame *frame, card_drag *drag, ui_box box, bool reveal);

#endif
