/* The sheet that a dialog is drawn on, over the shaded window. One is open at a time. */
#ifndef VIEWER_PANEL_SHEET_H
#define VIEWER_PANEL_SHEET_H

#include "viewer/panel/widgets.h"

enum { SHEET_PADDING = 22, SHEET_BUTTON_HEIGHT = CONTROL_HEIGHT + 4 };

typedef struct sheet_layout {
    ui_box sheet;
    ui_box content;
    float height; /* of all that scrolls */
} sheet_layout;

/* Opens a sheet for content of this size, `top` below the window's edge or, for 0, in its middle. A
 * window that is too low for it scrolls. */
sheet_layout sheet_begin(const panel_frame *frame, float top, float width, float height);
/* A click outside the sheet runs the command "close". */
void sheet_end(panel_frame *frame, const sheet_layout *layout);
/* Takes a button, which runs no command, off the right of `line`. True if it was clicked. */
bool sheet_button(ui_box *line, const char *label, widget_state state);

#endif
