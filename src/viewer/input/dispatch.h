/* Turns window events into commands, panning, zooming, dragging the wipe, the use of tools and
 * the choice of an object. */
#ifndef VIEWER_INPUT_DISPATCH_H
#define VIEWER_INPUT_DISPATCH_H

#include "viewer/input/events.h"
#include "viewer/input/tool_use.h"

typedef enum drag_kind { DRAG_NOTHING, DRAG_IMAGE, DRAG_WIPE, DRAG_TOOL } drag_kind;

typedef struct dispatch_state {
    drag_kind drag;
    view_point pressed_at;
    bool is_click; /* the left button is down, and has stayed there */
    tool_use tool;
    const key_command *held;
    int held_code;
} dispatch_state;

/* `taken` says that the panel used the event. It can then end a drag or a held key, but start none.
 */
void dispatch_event(dispatch_state *input, workbench *bench, const window_event *event, bool taken,
                    double scale);
/* Whether a drag from the pointer would move the wipe, or one is moving it. */
bool dispatch_is_on_wipe(const dispatch_state *input, const workbench *bench, double scale);

#endif
