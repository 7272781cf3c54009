/* The panel's controls, and the state that its parts share while a frame is built. */
#ifndef VIEWER_PANEL_WIDGETS_H
#define VIEWER_PANEL_WIDGETS_H

#include "viewer/panel/theme.h"
#include "viewer/panel/ui/ui.h"
#include "viewer/render/title.h"

#define TIMES "\xc3\x97"
#define DOT "  \xc2\xb7  "

typedef struct panel_frame {
    workbench *bench;
    const viewer_status *status;
    ui_box window;
    ui_box image;
    float scale;         /* pixels to a point */
    const char *command; /* runs once the frame is built, as it may change what is being listed */
} panel_frame;

typedef enum widget_icon {
    ICON_UP,
    ICON_DOWN,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_CROSS,
    ICON_TICK,
    ICON_EYE,
    ICON_BRANCH,
    ICON_MORE,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_DOTS,
    ICON_UNDO,
    ICON_REDO
} widget_icon;

typedef enum widget_state { WIDGET_PLAIN, WIDGET_ON, WIDGET_DISABLED } widget_state;

/* These take a strip off one side of `box`, and return it. */
ui_box box_cut_left(ui_box *box, float width);
ui_box box_cut_right(ui_box *box, float width);
ui_box box_cut_top(ui_box *box, float height);
ui_box box_cut_bottom(ui_box *box, float height);
ui_box box_inset(ui_box box, float across, float down);
ui_box box_centred(ui_box box, float width, float height);

widget_state widget_on_if(bool on);
widget_state widget_usable_if(bool usable);
uint32_t widget_colour(const uint8_t rgba[4]);
/* Begins a layer under a rule and a title. Returns the rest of the title's line, and leaves what is
 * below it in `box`. */
ui_box widget_begin_section(const char *title, ui_box *box);

void widget_draw_icon(ui_box box, widget_icon icon, uint32_t colour);
/* Buttons that run a command, and name it and its key in a tooltip. They say if they were clicked.
 */
bool widget_button(panel_frame *frame, ui_box box, const char *label, widget_state state,
                   const char *command, const char *tip);
bool widget_icon_button(panel_frame *frame, ui_box box, widget_icon icon, widget_state state,
                        const char *command, const char *tip);
/* These two run no command. True if they were clicked. */
bool widget_plain_button(ui_box box, const char *label, widget_state state);
bool widget_checkbox(const char *name, ui_box box, bool checked);
/* Choices side by side; `labels` ends with NULL. Returns the one that was clicked, or -1. */
int widget_choices(ui_box box, const char *const *labels, int chosen);
/* True while it is held. `share` is from 0 to 1. */
bool widget_slider(const char *name, ui_box box, double *share, bool lit);
/* As ui_menu_begin, under a button that shows `value`. */
bool widget_menu(const char *name, ui_box box, ui_font font, const char *value);
/* The same under an icon. The menu is `width` wide, and ends where the icon does. */
bool widget_icon_menu(const char *name, ui_box box, widget_icon icon, float width, const char *tip);
/* An item of a menu that runs a command. */
void widget_menu_command(panel_frame *frame, const char *label, bool selected, const char *command);

/* A list of any length, of which only the rows in sight are built. */
typedef struct widget_list {
    int first;   /* the top row; the caller keeps this from frame to frame */
    int end;     /* the row after the last in sight */
    int hovered; /* a row, or -1 */
    bool clicked;
} widget_list;

/* Takes a scroll bar off the right of `box`, and follows the mouse. It scrolls to the row
 * `revealed`, unless that is -1. */
void widget_scroll_list(widget_list *list, ui_box *box, int count, float row_height, int revealed);

/* Where a position of the image on show is, in points. */
ui_box widget_place_on_image(const panel_frame *frame, view_point position);

#endif
