#include "viewer/input/dispatch.h"

#include "viewer/input/commands.h"

#include <math.h>

enum { WIPE_REACH_POINTS = 14, CLICK_REACH_POINTS = 4, WHEEL_STEPS_TO_DOUBLE = 4 };

bool dispatch_is_on_wipe(const dispatch_state *input, const workbench *bench, double scale)
{
    if (input->drag != DRAG_NOTHING) {
        return input->drag == DRAG_WIPE;
    }
    return workbench_comparison(bench) == COMPARE_WIPE &&
           view_area_holds(bench->view.area, bench->pointer) &&
           fabs(bench->pointer.x - workbench_wipe_x(bench)) <= WIPE_REACH_POINTS * scale;
}

static void release_key(dispatch_state *input, workbench *bench)
{
    if (input->held) {
        commands_release(bench, input->held);
    }
    input->held = NULL;
}

static void press_key(dispatch_state *input, workbench *bench, const window_event *event)
{
    const key_command *command = keymap_find(&bench->keymap, event->chord);
    if (!command) {
        command = keymap_find(&bench->keymap, event->fallback);
    }
    if (!command || (event->repeat && command->trigger != COMMAND_REPEATS)) {
        return;
    }
    tool_use_end(bench); /* the command may change what the tool is working on */
    commands_run(bench, command);
    if (command->trigger == COMMAND_HELD) {
        input->held = command;
        input->held_code = event->code;
    }
}

static void move_pointer(dispatch_state *input, workbench *bench, view_point position, double scale)
{
    view_area area = bench->view.area;
    input->is_click &= hypot(position.x - input->pressed_at.x, position.y - input->pressed_at.y) <=
                       CLICK_REACH_POINTS * scale;
    if (input->drag == DRAG_IMAGE) {
        view_pan(&bench->view, position.x - bench->pointer.x, position.y - bench->pointer.y);
    } else if (input->drag == DRAG_WIPE) {
        bench->wipe = fmin(fmax((position.x - area.x) / area.width, 0), 1);
    }
    bench->pointer = position;
    tool_use_move(&input->tool, bench);
}

/* While a tool has the left button, the right one pans, as the middle one always does. Otherwise
 * it opens the menu. */
static void start_drag(dispatch_state *input, workbench *bench, const window_event *press,
                       double scale)
{
    const bool left = press->code == BUTTON_LEFT;
    if (input->drag != DRAG_NOTHING || !view_area_holds(bench->view.area, bench->pointer)) {
        return;
    }
    if (left && dispatch_is_on_wipe(input, bench, scale)) {
        input->drag = DRAG_WIPE;
    } else if (left && tool_use_start(&input->tool, bench, press->shifted, scale)) {
        input->drag = DRAG_TOOL;
    } else if (press->code != BUTTON_RIGHT || bench->tool != TOOL_NONE) {
        input->drag = DRAG_IMAGE;
        input->pressed_at = bench->pointer;
        input->is_click = left;
    } else {
        commands_run(bench, commands_find("menu"));
    }
}

static void end_drag(dispatch_state *input, workbench *bench)
{
    int x = -1, y = -1;
    if (input->is_click && workbench_shows_objects(bench)) {
        view_pixel_at(&bench->view, bench->pointer, &x, &y);
        finder_select_at(&bench->objects, x, y);
    }
    tool_use_end(bench);
    input->drag = DRAG_NOTHING;
    input->is_click = false;
}

void dispatch_event(dispatch_state *input, workbench *bench, const window_event *event, bool taken,
                    double scale)
{
    switch (event->kind) {
    case EVENT_KEY:
        if (!taken) {
            press_key(input, bench, event);
        }
        break;
    case EVENT_KEY_UP:
        if (event->code == input->held_code) {
            release_key(input, bench);
        }
        break;
    case EVENT_MOTION:
        move_pointer(input, bench, event->position, scale);
        break;
    case EVENT_BUTTON:
        if (!taken) {
            start_drag(input, bench, event, scale);
        }
        break;
    case EVENT_FOCUS_LOST:
        release_key(input, bench);
        break;
    case EVENT_BUTTON_UP:
        end_drag(input, bench);
        break;
    case EVENT_WHEEL:
        if (!taken && event->position.y != 0 && view_area_holds(bench->view.area, bench->pointer)) {
            view_zoom_by(&bench->view, event->position.y, WHEEL_STEPS_TO_DOUBLE, bench->pointer);
        }
        break;
    case EVENT_CLOSE:
        commands_run(bench, commands_find("quit"));
        break;
    case EVENT_DROP:
    case EVENT_DAMAGE:
        break;
    }
}
