#include "viewer/input/dispatch.h"

#include "viewer/input/commands.h"

#include <math.h>

enum { WIPE_REACH_POINTS = 14, WHEEL_STEPS_TO_DOUBLE = 4 };

bool dispatch_is_on_wipe(const dispatch_state *input, const workbench *bench, double scale)
{
    if (input->drag != DRAG_NOTHING) {
        return input->drag == DRAG_WIPE;
    }
    return bench->compare == COMPARE_WIPE && view_area_holds(bench->view.area, bench->pointer) &&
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
    commands_run(bench, command);
    if (command->trigger == COMMAND_HELD) {
        input->held = command;
        input->held_code = event->code;
    }
}

static void move_pointer(const dispatch_state *input, workbench *bench, view_point position)
{
    view_area area = bench->view.area;
    if (input->drag == DRAG_IMAGE) {
        view_pan(&bench->view, position.x - bench->pointer.x, position.y - bench->pointer.y);
    } else if (input->drag == DRAG_WIPE) {
        bench->wipe = fmin(fmax((position.x - area.x) / area.width, 0), 1);
    }
    bench->pointer = position;
}

static void start_drag(dispatch_state *input, const workbench *bench, int button, double scale)
{
    if (button == BUTTON_LEFT && dispatch_is_on_wipe(input, bench, scale)) {
        input->drag = DRAG_WIPE;
    } else if (button != BUTTON_RIGHT && view_area_holds(bench->view.area, bench->pointer)) {
        input->drag = DRAG_IMAGE;
    }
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
        move_pointer(input, bench, event->position);
        break;
    case EVENT_BUTTON:
        if (!taken) {
            start_drag(input, bench, event->code, scale);
        }
        break;
    case EVENT_FOCUS_LOST:
        release_key(input, bench);
        break;
    case EVENT_BUTTON_UP:
        input->drag = DRAG_NOTHING;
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
