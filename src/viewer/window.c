#include "viewer/window.h"

#include "io/common/buffer.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "viewer/input/glfw_keys.h"
#include "viewer/render/title.h"
#include "viewer/screen.h"

#include "fsc_glad.h"
#include <GLFW/glfw3.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* GLFW 3.4's hints. A program that was built with 3.3 may run on 3.4, and 3.3 ignores them. */
#ifndef GLFW_PLATFORM
#define GLFW_PLATFORM 0x00050003
#define GLFW_PLATFORM_X11 0x00060004
#define GLFW_WAYLAND_APP_ID 0x00026001
#endif

/* The desktop finds the icon by this, which is the name of the desktop file. */
static const char application_id[] = "filterscope";

struct main_window {
    GLFWwindow *handle;
    GLFWcursor *sliding_cursor;
    bool sliding;
    bool on_wayland;
    double next_swap; /* the earliest time for it, on Wayland */
    buffer events;
    size_t events_taken; /* in bytes */
    key_press last_press;
    path_list dropped;
    double least_scale;
    fullscreen_state fullscreen;
    char title[TITLE_SIZE];
};

/* Workers start before GLFW does and end after it, so they must not wake it outside its lifetime.
 */
static os_mutex wake_lock;
static bool wakeable;

static void set_wakeable(bool value)
{
    os_mutex_lock(&wake_lock);
    wakeable = value;
    os_mutex_unlock(&wake_lock);
}

void window_wake(void)
{
    os_mutex_lock(&wake_lock);
    if (wakeable) {
        glfwPostEmptyEvent();
    }
    os_mutex_unlock(&wake_lock);
}

void window_stop_waking(void)
{
    set_wakeable(false);
}

static void push(GLFWwindow *handle, window_event event)
{
    main_window *self = glfwGetWindowUserPointer(handle);
    buffer_append(&self->events, &event, sizeof event);
}

static void on_key(GLFWwindow *handle, int token, int scancode, int action, int modifiers)
{
    main_window *self = glfwGetWindowUserPointer(handle);
    key_press press = {token, scancode, action, modifiers};
    window_event event;
    if (action != GLFW_RELEASE) {
        self->last_press = press;
    }
    if (glfw_keys_press_event(press, &event)) {
        push(handle, event);
    }
}

static void on_character(GLFWwindow *handle, unsigned character)
{
    const main_window *self = glfwGetWindowUserPointer(handle);
    window_event event;
    if (glfw_keys_character_event(self->last_press, character, &event)) {
        push(handle, event);
    }
}

static void on_motion(GLFWwindow *handle, double x, double y)
{
    int units, pixels;
    glfwGetWindowSize(handle, &units, NULL);
    glfwGetFramebufferSize(handle, &pixels, NULL);
    double ratio = units > 0 ? (double)pixels / units : 1;
    push(handle, (window_event){.kind = EVENT_MOTION, .position = {x * ratio, y * ratio}});
}

static void on_enter(GLFWwindow *handle, int entered)
{
    bool dragging = glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS ||
                    glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_MIDDLE) == GLFW_PRESS;
    if (!entered && !dragging) {
        push(handle, (window_event){.kind = EVENT_MOTION, .position = {-1, -1}});
    }
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    push(handle, (window_event){.kind = action == GLFW_PRESS ? EVENT_BUTTON : EVENT_BUTTON_UP,
                                .code = button,
                                .shifted = (modifiers & GLFW_MOD_SHIFT) != 0});
}

static void on_wheel(GLFWwindow *handle, double x, double y)
{
    push(handle, (window_event){.kind = EVENT_WHEEL, .position = {x, y}});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    main_window *self = glfwGetWindowUserPointer(handle);
    for (int i = 0; i < count; i++) {
        path_list_add(&self->dropped, paths[i], NULL);
    }
    push(handle, (window_event){.kind = EVENT_DROP});
}

static void on_focus(GLFWwindow *handle, int focused)
{
    if (!focused) {
        push(handle, (window_event){.kind = EVENT_FOCUS_LOST});
    }
}

static void on_damage(GLFWwindow *handle)
{
    push(handle, (window_event){.kind = EVENT_DAMAGE});
}

static void on_close(GLFWwindow *handle)
{
    glfwSetWindowShouldClose(handle, GLFW_FALSE);
    push(handle, (window_event){.kind = EVENT_CLOSE});
}

static void set_callbacks(main_window *self)
{
    glfwSetWindowUserPointer(self->handle, self);
    glfwSetKeyCallback(self->handle, on_key);
    glfwSetCharCallback(self->handle, on_character);
    glfwSetCursorPosCallback(self->handle, on_motion);
    glfwSetCursorEnterCallback(self->handle, on_enter);
    glfwSetMouseButtonCallback(self->handle, on_button);
    glfwSetScrollCallback(self->handle, on_wheel);
    glfwSetDropCallback(self->handle, on_drop);
    glfwSetWindowFocusCallback(self->handle, on_focus);
    glfwSetWindowRefreshCallback(self->handle, on_damage);
    glfwSetWindowCloseCallback(self->handle, on_close);
}

static const char *last_glfw_error(void)
{
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason was given";
}

/* GLFW 3.3 has no call that tells. But only on Wayland can a window not learn its position. */
static bool is_on_wayland(void)
{
    if (!strstr(glfwGetVersionString(), "Wayland")) {
        return false;
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow *probe = glfwCreateWindow(1, 1, "", NULL, NULL);
    glfwDefaultWindowHints();
    if (!probe) {
        return false;
    }
    glfwGetError(NULL);
    glfwGetWindowPos(probe, NULL, NULL);
    bool refused = glfwGetError(NULL) != GLFW_NO_ERROR;
    glfwDestroyWindow(probe);
    return refused;
}

static fsc_status create(main_window *self, int width, int height, fsc_error *error)
{
    self->on_wayland = is_on_wayland();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, application_id);
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, application_id);
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, application_id);
    const window_plan plan = screen_plan_window(width, height, self->on_wayland);
    self->least_scale = plan.least_scale;
    self->handle = glfwCreateWindow(plan.width, plan.height, "filterscope", NULL, NULL);
    if (!self->handle) {
        return fsc_fail(error, FSC_ERROR_GL, "cannot open a window with OpenGL 3.3 (%s)",
                        last_glfw_error());
    }
    glfwMakeContextCurrent(self->handle);
    if (!gladLoadGL(glfwGetProcAddress)) {
        return fsc_fail(error, FSC_ERROR_GL, "cannot load OpenGL's functions");
    }
    glfwSwapInterval(self->on_wayland ? 0 : 1); /* see window_swap */
    self->sliding_cursor = glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR);
    set_callbacks(self);
    set_wakeable(true);
    return FSC_OK;
}

/* Returns NULL, or why GLFW cannot start. Outside a Wayland session it keeps GLFW from trying
 * Wayland, which 3.4 would do first, because libwayland then prints an error of its own. */
static const char *start_glfw(void)
{
    const char *wayland = getenv("WAYLAND_DISPLAY");
    const char *platforms = glfwGetVersionString();
    if ((!wayland || !*wayland) && strstr(platforms, "Wayland")) {
        if (strstr(platforms, "X11")) {
            glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        } else if (!getenv("XDG_RUNTIME_DIR")) {
            return "this GLFW is for Wayland only, and WAYLAND_DISPLAY is not set";
        }
    }
    return glfwInit() ? NULL : last_glfw_error();
}

fsc_status window_open(int width, int height, main_window **result, fsc_error *error)
{
    const char *failure = start_glfw();
    if (failure) {
        return fsc_fail(
            error, FSC_ERROR_GL,
            "there is no display to open a window on (%s); `filterscope apply` needs none",
            failure);
    }
    main_window *self = calloc(1, sizeof *self);
    fsc_status status = self ? create(self, width, height, error)
                             : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    if (status == FSC_OK) {
        *result = self;
    } else {
        glfwTerminate();
        free(self);
    }
    return status;
}

void window_close(main_window *self)
{
    if (!self) {
        return;
    }
    window_stop_waking();
    glfwTerminate();
    buffer_destroy(&self->events);
    path_list_destroy(&self->dropped);
    free(self);
}

void window_show(main_window *self, bool shown)
{
    if (shown) {
        glfwShowWindow(self->handle);
    } else {
        glfwHideWindow(self->handle);
    }
    glfwPollEvents();
}

fsc_gl_function window_gl_loader(const char *name)
{
    return glfwGetProcAddress(name);
}

void window_describe(viewer_report *report)
{
    snprintf(report->gl_vendor, sizeof report->gl_vendor, "%s", glGetString(GL_VENDOR));
    snprintf(report->gl_renderer, sizeof report->gl_renderer, "%s", glGetString(GL_RENDERER));
    snprintf(report->gl_version, sizeof report->gl_version, "%s", glGetString(GL_VERSION));
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &report->max_texture_size);
}

void window_wait(double seconds)
{
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

bool window_next_event(main_window *self, window_event *event)
{
    if (self->events_taken == self->events.size) {
        self->events_taken = self->events.size = 0;
        return false;
    }
    memcpy(event, self->events.bytes + self->events_taken, sizeof *event);
    self->events_taken += sizeof *event;
    return true;
}

path_list window_take_dropped(main_window *self)
{
    path_list dropped = self->dropped;
    self->dropped = (path_list){0};
    return dropped;
}

void window_copy_text(const char *text)
{
    glfwSetClipboardString(NULL, text);
}

window_surface window_measure(const main_window *self)
{
    window_surface surface = {0};
    if (!glfwGetWindowAttrib(self->handle, GLFW_ICONIFIED)) {
        glfwGetFramebufferSize(self->handle, &surface.width, &surface.height);
    }
    float scale = 1;
    glfwGetWindowContentScale(self->handle, &scale, NULL);
    surface.scale = fmax(round(scale * 4.0) / 4, self->least_scale);
    return surface;
}

/* Wayland gives a hidden window no frames, so a swap that waited for one might never return. There
 * the clock sets the pace instead; the compositor shows only whole frames in any case. */
void window_swap(main_window *self)
{
    if (self->on_wayland) {
        if (self->next_swap == 0) { /* Mesa gives the first frame the size that was asked for */
            on_damage(self->handle);
        }
        double now = os_clock_seconds();
        if (now < self->next_swap) {
            os_sleep(self->next_swap - now);
        }
        self->next_swap = fmax(now, self->next_swap) + 1.0 / screen_fastest_refresh_rate();
    }
    glfwSwapBuffers(self->handle);
}

void window_set_title(main_window *self, const char *title)
{
    if (strcmp(title, self->title) == 0) {
        return;
    }
    snprintf(self->title, sizeof self->title, "%s", title);
    glfwSetWindowTitle(self->handle, title);
}

bool window_follow_fullscreen(main_window *self, bool wanted)
{
    return screen_follow_fullscreen(&self->fullscreen, self->handle, wanted);
}

void window_set_sliding_cursor(main_window *self, bool sliding)
{
    if (sliding != self->sliding) {
        glfwSetCursor(self->handle, sliding ? self->sliding_cursor : NULL);
    }
    self->sliding = sliding;
}
