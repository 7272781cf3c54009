/* The choice of each stage's inputs, and the lines that show which stage feeds which. */
#ifndef VIEWER_PANEL_CARDS_WIRING_H
#define VIEWER_PANEL_CARDS_WIRING_H

#include "viewer/panel/widgets.h"

/* A line to a port that reads anything but the stage before it. */
typedef struct panel_wire {
    int frame; /* the source or a stage's output */
    int lane;
    float y; /* of the port's row, once that is built */
} panel_wire;

typedef struct panel_wiring {
    panel_wire wires[FSC_MAX_STAGES][2]; /* by port; the frame is FRAME_NONE where there is none */
    float outputs[FSC_MAX_STAGES + 1];   /* where each frame's lines start; the caller sets these */
    float gutter;                        /* the room that they need left of the cards */
} panel_wiring;

void panel_wiring_plan(panel_wiring *wiring, const workbench *bench);
/* A stage has a row for each input, unless it simply reads the stage before it, and one for a
 * warning if nothing reads its output. */
float panel_wiring_height(const fsc_chain *chain, int stage);
/* Takes their room from the top of `box`. */
void panel_wiring_build_rows(panel_frame *frame, panel_wiring *wiring, int stage, ui_box *box);
/* For a folded card, whose lines end at its heading. */
void panel_wiring_fold(panel_wiring *wiring, int stage, ui_box heading);
/* The button in a card's heading that chooses its first input. */
void panel_wiring_build_button(panel_frame *frame, int stage, ui_box box);
/* `left` is the cards' edge. */
void panel_wiring_draw(const panel_wiring *wiring, int stage_count, float left);

#endif
