/* The table of objects, and their numbers on the image. Only what is in sight is built. */
#ifndef VIEWER_PANEL_OBJECTS_H
#define VIEWER_PANEL_OBJECTS_H

#include "viewer/panel/widgets.h"

/* Zeroed at first. */
typedef struct object_table_view {
    widget_list list;
    int revealed_row; /* from 1 */
    object_order order;
} object_table_view;

void panel_objects_build_table(panel_frame *frame, object_table_view *view, ui_box box);
/* In the layer that lies over the image. */
void panel_objects_build_numbers(const panel_frame *frame);

#endif
