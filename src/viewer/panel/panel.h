/* All that is drawn over and beside the image: bars, the side panel, messages and dialogs. A build
 * with no Dear ImGui has absent.c in its place. */
#ifndef VIEWER_PANEL_PANEL_H
#define VIEWER_PANEL_PANEL_H

#include "viewer/input/events.h"
#include "viewer/render/title.h"

typedef struct side_panel side_panel;

bool panel_built(void);
/* The workbench and the status outlive the panel. The GL context must be current. */
fsc_status panel_create(workbench *bench, const viewer_status *status, side_panel **result,
                        fsc_error *error);
void panel_destroy(side_panel *self);

/* The part of the window that is left for the image. */
view_area panel_image_area(const workbench *bench, window_surface surface);
/* Returns whether the event was the panel's. */
bool panel_handle(side_panel *self, const window_event *event, window_surface surface);
/* Takes a value that is being typed, as Enter would. Makes no call to GL or the window. `self` may
 * be NULL. */
void panel_finish_typing(side_panel *self);
void panel_draw(side_panel *self, window_surface surface);

#endif
