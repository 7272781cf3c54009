/* A window's place on the screens: its first size, the scale of its interface, and fullscreen. */
#ifndef VIEWER_SCREEN_H
#define VIEWER_SCREEN_H

#include "viewer/display/view.h"

struct GLFWwindow;

typedef struct window_plan {
    int width; /* as GLFW takes them */
    int height;
    double least_scale; /* of the interface, whatever the desktop says */
} window_plan;

/* The size that is asked for is in pixels, and a side of 0 suits the screen. */
window_plan screen_plan_window(int width, int height, bool on_wayland);
int screen_fastest_refresh_rate(void);

/* Zeroed at first. */
typedef struct fullscreen_state {
    bool is_on;
    view_area size;     /* in pixels, when it was last looked at */
    bool filled_screen; /* at that size */
    view_area windowed; /* where to return to */
} fullscreen_state;

/* Returns whether the window is fullscreen: as wanted, unless the window manager has changed it. */
bool screen_follow_fullscreen(fullscreen_state *state, struct GLFWwindow *window, bool wanted);

#endif
