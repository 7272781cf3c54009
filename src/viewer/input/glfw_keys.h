/* GLFW reports a key twice: its place, then its character. This makes them one event. A key that
 * types is known by what it types, so "[" is the same command on every layout. */
#ifndef VIEWER_INPUT_GLFW_KEYS_H
#define VIEWER_INPUT_GLFW_KEYS_H

#include "viewer/input/events.h"

typedef struct key_press {
    int token;
    int scancode;
    int action;
    int modifiers; /* GLFW's */
} key_press;

/* False if the press makes no event, or makes one only with the character that follows it. */
bool glfw_keys_press_event(key_press press, window_event *event);
bool glfw_keys_character_event(key_press last, uint32_t character, window_event *event);

#endif
