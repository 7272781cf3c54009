#include "viewer/panel/widgets.h"

#include "viewer/common/text.h"

#include <math.h>

enum { MOST_ICON_POINTS = 11, CHECKBOX_SIDE = 16, KNOB_SIDE = 12, TRACK_HEIGHT = 4 };
enum { SCROLL_BAR_WIDTH = 12, SHORTEST_THUMB = 20, ROWS_PER_NOTCH = 3 };

/* Lines through points that count from the icon's middle. */
static const struct {
    widget_icon icon;
    int count;
    float points[2 * MOST_ICON_POINTS];
} icon_lines[] = {
    {ICON_UP, 3, {-4, 2, 0, -2, 4, 2}},
    {ICON_DOWN, 3, {-4, -2, 0, 2, 4, -2}},
    {ICON_LEFT, 3, {2, -4, -2, 0, 2, 4}},
    {ICON_RIGHT, 3, {-2, -4, 2, 0, -2, 4}},
    {ICON_CROSS, 2, {-3.5F, -3.5F, 3.5F, 3.5F}},
    {ICON_CROSS, 2, {-3.5F, 3.5F, 3.5F, -3.5F}},
    {ICON_TICK, 3, {-4, 0, -1, 3, 4, -3}},
    {ICON_EYE, 7, {-7, 0, -4.5F, -3, -1.6F, -4.3F, 1.6F, -4.3F, 4.5F, -3, 7, 0, 6.9F, 0.1F}},
    {ICON_EYE, 7, {-7, 0, -4.5F, 3, -1.6F, 4.3F, 1.6F, 4.3F, 4.5F, 3, 7, 0, 6.9F, -0.1F}},
    {ICON_BRANCH, 2, {-3, -6, -3, 6}},
    {ICON_BRANCH, 5, {4, -6, 4, -3, 2.5F, -0.5F, -1.5F, 1, -3, 3.5F}},
    {ICON_MORE, 2, {-5, -4, 5, -4}},
    {ICON_MORE, 2, {-5, 0, 5, 0}},
    {ICON_MORE, 2, {-5, 4, 5, 4}},
    {ICON_PLAY, 5, {-3.5F, 0, -3.5F, -5, 5, 0, -3.5F, 5, -3.5F, 0}},
    {ICON_PAUSE, 2, {-3, -5.5F, -3, 5.5F}},
    {ICON_PAUSE, 2, {3, -5.5F, 3, 5.5F}},
    {ICON_UNDO, 3, {-2, -6, -5.5F, -2.5F, -2, 1}},
    {ICON_UNDO,
     8,
     {-5, -2.5F, 1.5F, -2.5F, 3.9F, -1.7F, 5.3F, 0.2F, 5.3F, 2.6F, 3.9F, 4.6F, 1.5F, 5.4F, -2,
      5.4F}},
};

ui_box box_cut_left(ui_box *box, float width)
{
    box->x += width;
    box->width -= width;
    return (ui_box){box->x - width, box->y, width, box->height};
}

ui_box box_cut_right(ui_box *box, float width)
{
    box->width -= width;
    return (ui_box){box->x + box->width, box->y, width, box->height};
}

ui_box box_cut_top(ui_box *box, float height)
{
    box->y += height;
    box->height -= height;
    return (ui_box){box->x, box->y - height, box->width, height};
}

ui_box box_cut_bottom(ui_box *box, float height)
{
    box->height -= height;
    return (ui_box){box->x, box->y + box->height, box->width, height};
}

ui_box box_inset(ui_box box, float across, float down)
{
    return (ui_box){box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

ui_box box_centred(ui_box box, float width, float height)
{
    return box_inset(box, (box.width - width) / 2, (box.height - height) / 2);
}

widget_state widget_on_if(bool on)
{
    return on ? WIDGET_ON : WIDGET_PLAIN;
}

widget_state widget_usable_if(bool usable)
{
    return usable ? WIDGET_PLAIN : WIDGET_DISABLED;
}

uint32_t widget_colour(const uint8_t rgba[4])
{
    return (uint32_t)rgba[0] << 24 | rgba[1] << 16 | rgba[2] << 8 | rgba[3];
}

ui_box widget_begin_section(const char *title, ui_box *box)
{
    ui_begin(title, *box, UI_FIXED, COLOUR_PANEL);
    ui_fill((ui_box){box->x, box->y, box->width, 1}, COLOUR_RULE, 0);
    *box = box_inset(*box, MARGIN, 0);
    ui_box line = box_cut_top(box, SECTION_TITLE_HEIGHT);
    box_cut_left(&line, ui_text(line, UI_STRONG, COLOUR_TEXT, 0, title) + 10);
    return line;
}

void widget_draw_icon(ui_box box, widget_icon icon, uint32_t colour)
{
    ui_box middle = box_centred(box, 0, 0);
    float mirror = icon == ICON_REDO ? -1 : 1;
    for (size_t line = 0; line < sizeof icon_lines / sizeof *icon_lines; line++) {
        if (icon_lines[line].icon != (icon == ICON_REDO ? ICON_UNDO : icon)) {
            continue;
        }
        float points[2 * MOST_ICON_POINTS];
        for (int i = 0; i < 2 * icon_lines[line].count; i += 2) {
            points[i] = middle.x + icon_lines[line].points[i] * mirror;
            points[i + 1] = middle.y + icon_lines[line].points[i + 1];
        }
        ui_stroke(points, icon_lines[line].count, colour, 1.5F);
    }
    if (icon == ICON_EYE) {
        ui_fill(box_centred(box, 4, 4), colour, 2);
    }
    for (int dot = -1; icon == ICON_DOTS && dot <= 1; dot++) {
        ui_fill((ui_box){middle.x + (float)dot * 5 - 1.5F, middle.y - 1.5F, 3, 3}, colour, 1.5F);
    }
}

static ui_touch touch_command(panel_frame *frame, ui_box box, widget_state state,
                              const char *command, const char *tip)
{
    ui_touch touch = state == WIDGET_DISABLED ? (ui_touch){0} : ui_area(command, box);
    if (touch.clicked) {
        frame->command = command;
    }
    if (touch.hovered && tip && !touch.held) {
        char text[256] = "";
        char keys[64] = "";
        keymap_append_keys(&frame->bench->keymap, command, 1, keys, sizeof keys);
        text_append(text, sizeof text, "%s%s%s", tip, keys[0] ? DOT : "", keys);
        ui_tooltip(text);
    }
    return touch;
}

static bool draw_button(ui_box box, const char *label, widget_state state, ui_touch touch)
{
    uint32_t fill = touch.hovered ? COLOUR_HOVER : COLOUR_RAISED;
    ui_fill(box, state == WIDGET_ON ? COLOUR_ACCENT_FILL : fill, ROUNDING);
    ui_text(box, UI_SMALL, state == WIDGET_DISABLED ? COLOUR_FAINT : COLOUR_TEXT, 0.5F, label);
    return touch.clicked;
}

bool widget_button(panel_frame *frame, ui_box box, const char *label, widget_state state,
                   const char *command, const char *tip)
{
    return draw_button(box, label, state, touch_command(frame, box, state, command, tip));
}

bool widget_plain_button(ui_box box, const char *label, widget_state state)
{
    return draw_button(box, label, state,
                       state == WIDGET_DISABLED ? (ui_touch){0} : ui_area(label, box));
}

bool widget_icon_button(panel_frame *frame, ui_box box, widget_icon icon, widget_state state,
                        const char *command, const char *tip)
{
    ui_touch touch = touch_command(frame, box, state, command, tip);
    bool lit = touch.hovered || state == WIDGET_ON;
    if (lit) {
        ui_fill(box, state == WIDGET_ON ? COLOUR_ACCENT_FILL : COLOUR_HOVER, ROUNDING);
    }
    uint32_t colour = lit ? COLOUR_TEXT : COLOUR_QUIET;
    widget_draw_icon(box, icon, state == WIDGET_DISABLED ? COLOUR_HOVER : colour);
    return touch.clicked;
}

bool widget_checkbox(const char *name, ui_box box, bool checked)
{
    ui_touch touch = ui_area(name, box);
    ui_box mark = box_centred(box, CHECKBOX_SIDE, CHECKBOX_SIDE);
    ui_fill(mark, checked ? COLOUR_ACCENT_FILL : COLOUR_WELL, ROUNDING - 1);
    if (touch.hovered || !checked) {
        ui_outline(mark, touch.hovered ? COLOUR_QUIET : COLOUR_FAINT, ROUNDING - 1);
    }
    if (checked) {
        widget_draw_icon(mark, ICON_TICK, COLOUR_TEXT);
    }
    return touch.clicked;
}

int widget_choices(ui_box box, const char *const *labels, int chosen)
{
    int count = 0, clicked = -1;
    while (labels[count]) {
        count++;
    }
    ui_fill(box, COLOUR_WELL, ROUNDING);
    for (int i = 0; i < count; i++) {
        const ui_box part = box_cut_left(&box, box.width / (float)(count - i));
        const ui_touch touch = ui_area(labels[i], part);
        if (i == chosen) {
            ui_fill(box_inset(part, 2, 2), COLOUR_HOVER, ROUNDING - 2);
        }
        ui_text(part, UI_SMALL, i == chosen || touch.hovered ? COLOUR_TEXT : COLOUR_QUIET, 0.5F,
                labels[i]);
        clicked = touch.clicked ? i : clicked;
    }
    return clicked;
}

bool widget_slider(const char *name, ui_box box, double *share, bool lit)
{
    ui_touch touch = ui_area(name, box);
    ui_box track = box_centred(box, box.width - KNOB_SIDE, TRACK_HEIGHT);
    ui_fill(track, COLOUR_WELL, TRACK_HEIGHT / 2.0F);
    ui_box filled = {track.x, track.y, track.width * (float)*share, track.height};
    ui_fill(filled, lit ? COLOUR_ACCENT : COLOUR_FAINT, TRACK_HEIGHT / 2.0F);
    float side = touch.hovered || touch.held ? KNOB_SIDE + 2 : KNOB_SIDE;
    ui_fill(box_centred(box_cut_right(&filled, 0), side, side), lit ? COLOUR_TEXT : COLOUR_QUIET,
            side / 2);
    if (touch.held) {
        *share = fmin(fmax((touch.x - track.x) / track.width, 0), 1);
    }
    return touch.held;
}

bool widget_menu(const char *name, ui_box box, ui_font font, const char *value)
{
    ui_touch touch = ui_area(name, box);
    ui_fill(box, touch.hovered ? COLOUR_HOVER : COLOUR_RAISED, ROUNDING);
    ui_box inside = box_inset(box, 8, 0);
    widget_draw_icon(box_cut_right(&inside, 10), ICON_DOWN, COLOUR_QUIET);
    ui_text(inside, font, COLOUR_TEXT, 0, value);
    return ui_menu_begin(name, box, touch.clicked);
}

bool widget_icon_menu(const char *name, ui_box box, widget_icon icon, float width, const char *tip)
{
    ui_touch touch = ui_area(name, box);
    if (touch.hovered) {
        ui_fill(box, COLOUR_HOVER, ROUNDING);
        ui_tooltip(tip);
    }
    widget_draw_icon(box, icon, touch.hovered ? COLOUR_TEXT : COLOUR_QUIET);
    return ui_menu_begin(name, (ui_box){box.x + box.width - width, box.y, width, box.height},
                         touch.clicked);
}

void widget_menu_command(panel_frame *frame, const char *label, bool selected, const char *command)
{
    char keys[64] = "";
    keymap_append_keys(&frame->bench->keymap, command, 1, keys, sizeof keys);
    ui_push(-1 - (int)(keymap_command_named(frame->bench->keymap.commands, command) -
                       frame->bench->keymap.commands));
    if (ui_menu_item(label, selected)) {
        frame->command = command;
    }
    ui_menu_note(keys);
    ui_pop();
}

void widget_scroll_list(widget_list *list, ui_box *box, int count, float row_height, int revealed)
{
    const int fitting = (int)fmaxf(box->height / row_height, 1);
    const double last_first = fmax(count - fitting, 0);
    const ui_box track = box_cut_right(box, SCROLL_BAR_WIDTH);
    const float thumb =
        fmaxf(track.height * (float)fitting / fmaxf((float)count, 1), SHORTEST_THUMB);
    const ui_touch bar = ui_area("scroll bar", track);
    const ui_touch rows = ui_area("rows", *box);
    const float wheel = (rows.wheel + bar.wheel) * ROWS_PER_NOTCH;
    double first = list->first - (wheel > 0 ? ceilf(wheel) : floorf(wheel));
    if (bar.held && last_first > 0) {
        first = round((bar.y - track.y - thumb / 2) / (track.height - thumb) * last_first);
    } else if (revealed >= 0) {
        first = fmax(fmin(first, revealed), revealed - fitting + 1);
    }
    list->first = (int)fmin(fmax(first, 0), last_first);
    list->end = (int)fmin(list->first + fitting, count);
    const int row = rows.hovered ? list->first + (int)((rows.y - box->y) / row_height) : -1;
    list->hovered = row < list->end ? row : -1;
    list->clicked = rows.clicked && list->hovered >= 0;
    if (last_first > 0) {
        const float top = track.y + (track.height - thumb) * (float)(list->first / last_first);
        ui_fill(box_inset((ui_box){track.x, top, track.width, thumb}, 3, 0),
                bar.hovered || bar.held ? COLOUR_QUIET : COLOUR_HOVER, 3);
    }
}

ui_box widget_place_on_image(const panel_frame *frame, view_point position)
{
    const view_point place = view_to_window(&frame->bench->view, position);
    return (ui_box){(float)place.x / frame->scale, (float)place.y / frame->scale, 0, 0};
}
