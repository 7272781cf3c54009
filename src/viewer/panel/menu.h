/* The menu, which is made from the table of commands: their groups on the left, and on the right
 * the commands of one group, each with its key. */
#ifndef VIEWER_PANEL_MENU_H
#define VIEWER_PANEL_MENU_H

#include "viewer/panel/widgets.h"

/* Zeroed while it is closed. */
typedef struct main_menu {
    bool is_open;
    view_point corner; /* in points */
    int group;
    bool in_items; /* the arrow keys move among the items, and not the groups */
    int item;
    view_point pointer; /* as it was when the menu was last built */
} main_menu;

void panel_menu_build(panel_frame *frame, main_menu *self);
/* Returns whether the menu is open and used the key. */
bool panel_menu_press(workbench *bench, main_menu *self, const window_event *event);

#endif
