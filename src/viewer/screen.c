#include "viewer/screen.h"

#include <GLFW/glfw3.h>

#include <math.h>

enum { USUAL_WIDTH = 1440, USUAL_HEIGHT = 840, USUAL_REFRESH_RATE = 60 };
enum { DENSE_WIDTH = 3000, DENSE_HEIGHT = 1700 }; /* a screen */
enum { ROOMY_WIDTH = 2400, ROOMY_HEIGHT = 1300 }; /* a window with room for a scale of 2 */

/* Many X desktops report no scale at all, even on a 4K screen. */
static bool is_dense_but_unscaled(GLFWmonitor *monitor)
{
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    float scale = 1;
    if (mode) {
        glfwGetMonitorContentScale(monitor, &scale, NULL);
    }
    return mode && round(scale * 4.0) <= 4 && mode->width >= DENSE_WIDTH &&
           mode->height >= DENSE_HEIGHT;
}

/* In pixels. `monitor` may be NULL. */
static window_plan plan_for(GLFWmonitor *monitor, int width, int height)
{
    view_area screen = {0, 0, USUAL_WIDTH, USUAL_HEIGHT};
    float scale = 1;
    if (monitor) {
        glfwGetMonitorWorkarea(monitor, NULL, NULL, &screen.width, &screen.height);
        glfwGetMonitorContentScale(monitor, &scale, NULL);
    }
    const bool doubles = is_dense_but_unscaled(monitor) && (width <= 0 || width >= ROOMY_WIDTH) &&
                         (height <= 0 || height >= ROOMY_HEIGHT);
    scale = doubles ? 2 : scale;
    if (width <= 0) {
        width = (int)fmin(fmax(USUAL_WIDTH * scale, screen.width * 0.6), screen.width * 0.92);
    }
    if (height <= 0) {
        height = (int)fmin(fmax(USUAL_HEIGHT * scale, screen.height * 0.62), screen.height * 0.92);
    }
    return (window_plan){width, height, doubles ? 2 : 1};
}

/* Wayland multiplies a window's size by its screen's scale, and does not say beforehand which
 * screen that will be. So there this is the size, before scaling, that fits them all. */
window_plan screen_plan_window(int width, int height, bool on_wayland)
{
    window_plan plan = plan_for(glfwGetPrimaryMonitor(), width, height);
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; on_wayland && i < count; i++) {
        const window_plan there = plan_for(monitors[i], width, height);
        float scale = 1;
        glfwGetMonitorContentScale(monitors[i], &scale, NULL);
        plan.width = (int)fmin(plan.width, ceil((double)there.width / scale));
        plan.height = (int)fmin(plan.height, ceil((double)there.height / scale));
        plan.least_scale = fmin(plan.least_scale, there.least_scale);
    }
    return plan;
}

int screen_fastest_refresh_rate(void)
{
    int count = 0, fastest = USUAL_REFRESH_RATE;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (mode && mode->refreshRate > fastest) {
            fastest = mode->refreshRate;
        }
    }
    return fastest;
}

static GLFWmonitor *monitor_under(view_area area)
{
    view_point middle = {area.x + area.width / 2.0, area.y + area.height / 2.0};
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        view_area screen;
        glfwGetMonitorWorkarea(monitors[i], &screen.x, &screen.y, &screen.width, &screen.height);
        if (view_area_holds(screen, middle)) {
            return monitors[i];
        }
    }
    return glfwGetPrimaryMonitor();
}

static bool fills_a_screen(view_area size)
{
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (mode && mode->width == size.width && mode->height == size.height) {
            return true;
        }
    }
    return false;
}

static view_area place_of(GLFWwindow *window)
{
    view_area place = {0};
    glfwGetWindowPos(window, &place.x, &place.y);
    glfwGetWindowSize(window, &place.width, &place.height);
    return place;
}

static void enter(GLFWwindow *window)
{
    GLFWmonitor *monitor = monitor_under(place_of(window));
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode) {
        glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

static void leave(GLFWwindow *window, view_area place)
{
    if (!glfwGetWindowMonitor(window)) { /* GLFW ends only a fullscreen that it began */
        enter(window);
    }
    glfwSetWindowMonitor(window, NULL, place.x, place.y, place.width, place.height, 0);
}

/* GLFW does not say when the window manager begins or ends fullscreen. The sign of it, on X11 and
 * Wayland alike, is that the window takes or loses the exact size of a screen. */
static void follow_manager(fullscreen_state *state, GLFWwindow *window)
{
    const view_area place = place_of(window);
    view_area size = {0};
    glfwGetFramebufferSize(window, &size.width, &size.height);
    const bool is_first = state->size.width == 0;
    if (size.width > 0 && (size.width != state->size.width || size.height != state->size.height)) {
        const bool fills = fills_a_screen(size);
        if (!is_first && fills != state->filled_screen) {
            state->is_on = fills;
        }
        state->size = size;
        state->filled_screen = fills;
        if (!state->is_on && glfwGetWindowMonitor(window)) {
            leave(window, place_of(window));
        }
    }
    if (is_first || (!state->is_on && !state->filled_screen)) {
        state->windowed = place;
    }
}

bool screen_follow_fullscreen(fullscreen_state *state, GLFWwindow *window, bool wanted)
{
    const bool is_asked = wanted != state->is_on;
    follow_manager(state, window);
    if (is_asked && wanted != state->is_on) {
        state->is_on = wanted;
        if (wanted) {
            enter(window);
        } else {
            leave(window, state->windowed);
        }
    }
    return state->is_on;
}
