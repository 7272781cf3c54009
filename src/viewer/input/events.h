/* What happened to the window, in order. Positions are in framebuffer pixels. */
#ifndef VIEWER_INPUT_EVENTS_H
#define VIEWER_INPUT_EVENTS_H

#include "viewer/display/view.h"
#include "viewer/model/key_chord.h"

typedef enum event_kind {
    EVENT_KEY,
    EVENT_KEY_UP,
    EVENT_MOTION, /* to a negative position, when the pointer leaves */
    EVENT_BUTTON,
    EVENT_BUTTON_UP,
    EVENT_WHEEL,
    EVENT_DROP,
    EVENT_FOCUS_LOST,
    EVENT_DAMAGE,
    EVENT_CLOSE
} event_kind;

enum { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE };

typedef struct window_event {
    event_kind kind;
    key_chord chord; /* as the layout has it */
    key_chord
        fallback; /* by the key's place, where the layout has no digit or Latin letter there */
    uint32_t character; /* what the key types, or 0 */
    int code;           /* pairs a key or a button going down with its coming up */
    bool repeat;
    bool shifted;        /* of a button */
    view_point position; /* of a motion; or how far the wheel turned */
} window_event;

#endif
