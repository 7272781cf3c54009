#include "viewer/panel/cards/reorder.h"

#include "viewer/input/editing.h"

#include <math.h>

enum { CLICK_REACH = 5, MARK_OFFSET = 3, SCROLL_STEP = 3 };

void panel_reorder_touch(card_drag *drag, int stage, ui_touch touch)
{
    if (!touch.held) {
        return;
    }
    if (!drag->is_pressed) {
        *drag = (card_drag){.is_pressed = true, .stage = stage, .pressed_y = touch.y};
    }
    drag->is_held = true;
    drag->y = touch.y;
    drag->has_moved |= fabsf(touch.y - drag->pressed_y) > CLICK_REACH;
}

/* It goes after each other card whose middle the pointer is below. */
static int find_position(const card_drag *drag, const ui_box *cards, int count)
{
    int position = 0;
    for (int stage = 0; stage < count; stage++) {
        position += stage != drag->stage && drag->y > cards[stage].y + cards[stage].height / 2;
    }
    return position;
}

static void show_position(const card_drag *drag, const ui_box *cards, int position, ui_box list)
{
    const ui_box beside = cards[position];
    ui_fill(cards[drag->stage], COLOUR_OUTSIDE, ROUNDING + 1);
    if (position != drag->stage) {
        const float y = position < drag->stage ? fmaxf(beside.y - MARK_OFFSET, list.y + 1)
                                               : beside.y + beside.height + MARK_OFFSET;
        ui_fill((ui_box){beside.x, y - 1, beside.width, 2}, COLOUR_ACCENT, 1);
    }
    /* Past either end of the list, each movement scrolls it on. */
    const float near =
        fminf(fmaxf(drag->y, list.y - SCROLL_STEP), list.y + list.height + SCROLL_STEP);
    if (near < list.y || near > list.y + list.height) {
        ui_reveal((ui_box){list.x, near, list.width, 1});
    }
}

void panel_reorder_build(workbench *bench, card_drag *drag, const ui_box *cards, ui_box list)
{
    const int count = fsc_chain_length(workbench_chain(bench));
    if (drag->has_moved && drag->stage < count) {
        const int position = find_position(drag, cards, count);
        fsc_error error;
        workbench_select(bench, drag->stage);
        if (drag->is_held) {
            show_position(drag, cards, position, list);
        } else if (editing_move_stage(bench, position - drag->stage, &error) != FSC_OK) {
            messages_notice(&bench->notices, NOTICE_HINT, "%s", error.message);
        }
    }
    if (!drag->is_held) {
        *drag = (card_drag){0};
    }
    drag->is_held = false;
}
