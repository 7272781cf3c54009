/* Dragging a card by its name to another place in the chain. */
#ifndef VIEWER_PANEL_CARDS_REORDER_H
#define VIEWER_PANEL_CARDS_REORDER_H

#include "viewer/panel/widgets.h"

/* Zeroed while no card is held. */
typedef struct card_drag {
    bool is_pressed;
    bool is_held;   /* in the frame that is being built */
    bool has_moved; /* so far that it is no click */
    int stage;
    float pressed_y;
    float y;
} card_drag;

/* Takes what the pointer does to each card's name. */
void panel_reorder_touch(card_drag *drag, int stage, ui_touch touch);
/* Comes after the cards. It shows where the held one would go, and moves the stage once it is let
 * go. `list` is the part of their layer that is in sight. */
void panel_reorder_build(workbench *bench, card_drag *drag, const ui_box *cards, ui_box list);

#endif
