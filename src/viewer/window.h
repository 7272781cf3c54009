/* The one window and its GL 3.3 context. Only the main thread may call these, but for window_wake.
 */
#ifndef VIEWER_WINDOW_H
#define VIEWER_WINDOW_H

#include "io/files/folder.h"
#include "viewer/input/events.h"
#include "viewer/report.h"

#include <filterscope/gl.h>

typedef struct main_window main_window;

/* The window starts hidden, with its context current. The size is in pixels; 0 suits the screen. */
fsc_status window_open(int width, int height, main_window **result, fsc_error *error);
void window_close(main_window *self);
void window_show(main_window *self, bool shown);
fsc_gl_function window_gl_loader(const char *name);
/* Fills in the report's GL facts. */
void window_describe(viewer_report *report);

/* Waits for events, for at most `seconds`. */
void window_wait(double seconds);
void window_wake(void);
/* Makes window_wake do nothing from now on. */
void window_stop_waking(void);
bool window_next_event(main_window *self, window_event *event);
/* Hands over the paths of the drops so far. */
path_list window_take_dropped(main_window *self);
void window_copy_text(const char *text);

window_surface window_measure(const main_window *self);
void window_swap(main_window *self);
/* Returns whether the window is fullscreen: as wanted, unless the window manager has changed it. */
bool window_follow_fullscreen(main_window *self, bool wanted);
/* These cost nothing when nothing changes. */
void window_set_title(main_window *self, const char *title);
void window_set_sliding_cursor(main_window *self, bool sliding);

#endif
