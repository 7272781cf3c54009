#include "viewer/panel/dialogs.h"

#include "viewer/common/text.h"
#include "viewer/panel/dialogs/chain_questions.h"
#include "viewer/panel/sheet.h"

#include <math.h>

enum {
    PADDING = SHEET_PADDING,
    TITLE_HEIGHT = 34,
    HELP_COLUMN = 386,
    MOST_HELP_COLUMNS = 3,
    HELP_KEYS = 168,
    HELP_ROW = 20,
    HELP_HEADING = 30,
    QUIT_WIDTH = 440
};

/* The height of the group of keys that `position` is in, from there on. */
static float rest_of_group(const key_map *keymap, int position)
{
    float height = 0;
    for (help_row row; keymap_next_help(keymap, &position, &row) && !row.heading;) {
        height += HELP_ROW;
    }
    return height;
}

/* Lays the groups of keys out in columns no taller than `limit`, and returns the size of them all.
 * It draws them if it is given a place. */
static ui_box lay_out_help(const key_map *keymap, float limit, const ui_box *place)
{
    float x = 0, y = 0, tallest = 0;
    help_row row;
    for (int position = 0; keymap_next_help(keymap, &position, &row);) {
        if (row.heading && y > 0 &&
            y + HELP_HEADING + HELP_ROW + rest_of_group(keymap, position) > limit) {
            x += HELP_COLUMN + PADDING;
            y = 0;
        }
        y += row.heading ? (y > 0 ? HELP_HEADING : HELP_ROW) : 0;
        if (place) {
            ui_box line = {place->x + x, place->y + y, HELP_COLUMN, HELP_ROW};
            if (row.heading) {
                ui_text((ui_box){line.x, line.y - HELP_ROW, line.width, HELP_ROW}, UI_STRONG,
                        COLOUR_TEXT, 0, row.heading);
            }
            ui_text(box_cut_left(&line, HELP_KEYS), UI_SMALL, COLOUR_ACCENT, 0, row.keys);
            ui_text(line, UI_SMALL, COLOUR_QUIET, 0, row.help);
        }
        y += HELP_ROW;
        tallest = fmaxf(tallest, y);
    }
    return (ui_box){0, 0, x + HELP_COLUMN, tallest};
}

/* The columns are as short as the window's width allows. */
static void build_help(panel_frame *frame)
{
    const key_map *keymap = &frame->bench->keymap;
    const float room = fmaxf(frame->window.width - 2 * PADDING - 2 * MARGIN, HELP_COLUMN);
    const float columns =
        fminf(floorf((room + PADDING) / (HELP_COLUMN + PADDING)), MOST_HELP_COLUMNS);
    float limit = lay_out_help(keymap, INFINITY, NULL).height / columns;
    ui_box size;
    while ((size = lay_out_help(keymap, limit, NULL)).width > columns * (HELP_COLUMN + PADDING)) {
        limit += HELP_ROW;
    }
    sheet_layout layout = sheet_begin(frame, 0, size.width, size.height);
    lay_out_help(keymap, limit, &layout.content);
    sheet_end(frame, &layout);
}

static void build_answer(panel_frame *frame, ui_box *line, const char *answer, widget_state state,
                         const char *command)
{
    char label[96] = "";
    text_append(label, sizeof label, "%s" DOT, answer);
    keymap_append_keys(&frame->bench->keymap, command, 1, label, sizeof label);
    widget_button(frame, box_cut_right(line, ui_measure(UI_SMALL, label, 0).width + 24), label,
                  state, command, NULL);
    box_cut_right(line, 8);
}

static void build_quit(panel_frame *frame)
{
    const chain_list *list = &frame->bench->chains;
    char names[256] = "";
    for (int i = 0; i < list->count; i++) {
        if (chain_entry_tuned(list->entries[i])) {
            text_append(names, sizeof names, "%s%s",
                        names[0] ? ", " : "Not yet saved: ", list->entries[i]->name);
        }
    }
    text_make_printable(names);
    const bool runs = frame->bench->folder_job.command.is_running;
    sheet_layout layout = sheet_begin(
        frame, 0, QUIT_WIDTH, 3 * TITLE_HEIGHT - 6 + (runs && names[0] ? CONTROL_HEIGHT : 0));
    ui_box *content = &layout.content;
    ui_text(box_cut_top(content, HELP_ROW), UI_STRONG, COLOUR_TEXT, 0,
            names[0] ? "Save your changes?" : "Quit?");
    if (names[0]) {
        ui_text(box_cut_top(content, CONTROL_HEIGHT), UI_BODY, COLOUR_QUIET, 0, names);
    }
    if (runs) {
        ui_text(box_cut_top(content, CONTROL_HEIGHT), UI_BODY, COLOUR_WARNING, 0,
                frame->bench->folder_job.is_one_video
                    ? "Quitting gives up the video that is being saved."
                    : "Quitting stops the run on a folder.");
    }
    ui_box line = box_cut_bottom(content, CONTROL_HEIGHT + 4);
    if (names[0]) {
        build_answer(frame, &line, "Save", WIDGET_ON, "save-chain");
    }
    build_answer(frame, &line, names[0] ? "Discard" : "Quit", WIDGET_PLAIN, "quit");
    build_answer(frame, &line, "Cancel", WIDGET_PLAIN, "close");
    sheet_end(frame, &layout);
}

void panel_dialogs_build(panel_frame *frame, dialog_state *self)
{
    const dialog_kind dialog = frame->bench->dialog;
    const bool is_new = dialog != self->shown;
    if (is_new) {
        *self = (dialog_state){.shown = dialog};
    }
    if (dialog == DIALOG_FILTERS) {
        panel_filter_list_build(frame, &self->search);
    } else if (dialog == DIALOG_HELP) {
        build_help(frame);
    } else if (dialog == DIALOG_QUIT) {
        build_quit(frame);
    } else {
        panel_chain_questions_build(frame, is_new);
    }
}

bool panel_dialogs_press(workbench *bench, dialog_state *self, const window_event *event)
{
    if (bench->dialog != DIALOG_FILTERS) {
        return panel_chain_questions_press(bench, event);
    }
    panel_filter_list_press(bench, &self->search, event);
    return true;
}
