/* What keys and the mouse do, where the panel has not taken them. */
#ifndef VIEWER_INPUT_DISPATCH_H
#define VIEWER_INPUT_DISPATCH_H

#include "viewer/input/events.h"
#include "viewer/model/workbench.h"

typedef enum drag_kind { DRAG_NOTHING, DRAG_IMAGE, DRAG_WIPE } drag_kind;

typedef struct input_state {
    drag_kind drag;
    const key_command *held;
    int held_code;
} input_state;

/* `taken` says that the panel used the event, so it may end something here but start nothing. */
void input_handle(input_state *input, workbench *bench, const window_event *event, bool taken,
                  double scale);
/* Whether a drag from the pointer would move the wipe, or one is moving it. */
bool input_on_wipe(const input_state *input, const workbench *bench, double scale);

#endif
