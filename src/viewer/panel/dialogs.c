#include "viewer/panel/dialogs.h"

#include "viewer/common/text.h"
#include "viewer/panel/sheet.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    PADDING = SHEET_PADDING,
    TITLE_HEIGHT = 34,
    HELP_COLUMN = 390,
    HELP_KEYS = 168,
    HELP_ROW = 21,
    HELP_HEADING = 32,
    FILTERS_WIDTH = 720,
    FILTERS_TOP = 34,
    FILTER_NAME = 170,
    FILTER_ROW = 26,
    QUIT_WIDTH = 440
};

/* Lays the groups of keys out in columns no taller than `limit`, and returns the tallest. It draws
 * them if it is given a place. */
static float lay_out_help(const key_map *keymap, float limit, const ui_box *place)
{
    float x = 0, y = 0, tallest = 0;
    help_row row;
    for (int position = 0; keymap_next_help(keymap, &position, &row);) {
        if (row.heading && y > limit) {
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
    return tallest;
}

static void build_help(panel_frame *frame)
{
    const key_map *keymap = &frame->bench->keymap;
    bool two_columns = frame->window.width >= 2 * HELP_COLUMN + 3 * PADDING + 2 * MARGIN;
    float limit = two_columns ? lay_out_help(keymap, INFINITY, NULL) * 0.48F : INFINITY;
    sheet_layout layout =
        sheet_begin(frame, 0, two_columns ? 2 * HELP_COLUMN + PADDING : HELP_COLUMN,
                    lay_out_help(keymap, limit, NULL));
    lay_out_help(keymap, limit, &layout.content);
    sheet_end(frame, &layout);
}

/* Filters whose names start with the text come first, then those that only hold it. */
static const fsc_filter *find_match(const workbench *bench, const filter_search *search, int number)
{
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < workbench_filter_count(bench); i++) {
            const fsc_filter *filter = workbench_filter_at(bench, i);
            const char *found = strstr(filter->name, search->typed);
            if (found && (found == filter->name) == (pass == 0) && number-- == 0) {
                return filter;
            }
        }
    }
    return NULL;
}

static void add_filter(workbench *bench, const fsc_filter *filter)
{
    fsc_error error;
    if (workbench_add_stage(bench, filter->name, &error) != FSC_OK) {
        messages_notice(&bench->notices, NOTICE_HINT, "%s", error.message);
    } else if (tools_find(filter)) {
        bench->tool = TOOL_STAGE;
    }
    bench->dialog = DIALOG_NONE;
}

void panel_dialogs_search(workbench *bench, filter_search *search, const window_event *event)
{
    uint32_t key = event->chord.key;
    size_t length = strlen(search->typed);
    if (key == KEY_ESCAPE) {
        bench->dialog = DIALOG_NONE;
    } else if (key == KEY_ENTER && find_match(bench, search, search->chosen)) {
        add_filter(bench, find_match(bench, search, search->chosen));
    } else if (key == KEY_UP || key == KEY_DOWN) {
        int next = search->chosen + (key == KEY_UP ? -1 : 1);
        search->chosen = find_match(bench, search, next) ? next : search->chosen;
        search->chosen_by_key = true;
    } else if (key == KEY_BACKSPACE && length > 0) {
        search->typed[length - 1] = '\0';
        search->chosen = 0;
    } else if (event->character && key <= '~') {
        text_append(search->typed, sizeof search->typed, "%c", (int)key);
        search->chosen = 0;
    }
}

/* It hangs from the top, so that its rows stay put however many filters there are. */
static void build_filters(panel_frame *frame, filter_search *search)
{
    sheet_layout layout =
        sheet_begin(frame, FILTERS_TOP, FILTERS_WIDTH,
                    TITLE_HEIGHT + (float)workbench_filter_count(frame->bench) * FILTER_ROW);
    ui_box line = box_cut_top(&layout.content, TITLE_HEIGHT);
    box_cut_bottom(&line, TITLE_HEIGHT - FILTER_ROW);
    ui_text(box_cut_left(&line, FILTER_NAME), UI_STRONG, COLOUR_TEXT, 0, "Add a stage");
    ui_fill(box_inset(line, -8, 0), COLOUR_WELL, ROUNDING);
    ui_text(line, UI_BODY, search->typed[0] ? COLOUR_TEXT : COLOUR_FAINT, 0,
            search->typed[0] ? search->typed : "Type a name, then Enter");
    const fsc_filter *filter;
    for (int i = 0; (filter = find_match(frame->bench, search, i)); i++) {
        line = box_cut_top(&layout.content, FILTER_ROW);
        ui_touch touch = ui_area(filter->name, box_inset(line, -8, 0));
        bool chosen = i == search->chosen;
        if (chosen || touch.hovered) {
            ui_fill(box_inset(line, -8, 0), chosen ? COLOUR_ACCENT_FILL : COLOUR_RAISED, ROUNDING);
        }
        ui_text(box_cut_left(&line, FILTER_NAME), UI_BODY, COLOUR_TEXT, 0, filter->name);
        ui_text(line, UI_SMALL, chosen ? COLOUR_TEXT : COLOUR_QUIET, 0, filter->help);
        if (chosen && search->chosen_by_key) {
            ui_reveal(box_inset(line, 0, i == 0 ? -FILTERS_TOP - PADDING - TITLE_HEIGHT : -MARGIN));
        }
        if (touch.clicked) {
            add_filter(frame->bench, filter);
        }
    }
    search->chosen_by_key = false;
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
    sheet_layout layout = sheet_begin(frame, 0, QUIT_WIDTH, 3 * TITLE_HEIGHT - 6);
    ui_box *content = &layout.content;
    ui_text(box_cut_top(content, HELP_ROW), UI_STRONG, COLOUR_TEXT, 0, "Save your changes?");
    ui_text(box_cut_top(content, FILTER_ROW), UI_BODY, COLOUR_QUIET, 0, names);
    ui_box line = box_cut_bottom(content, CONTROL_HEIGHT + 4);
    build_answer(frame, &line, "Save", WIDGET_ON, "save-chain");
    build_answer(frame, &line, "Discard", WIDGET_PLAIN, "quit");
    build_answer(frame, &line, "Cancel", WIDGET_PLAIN, "close");
    sheet_end(frame, &layout);
}

void panel_dialogs_build(panel_frame *frame, filter_search *search)
{
    if (frame->bench->dialog == DIALOG_FILTERS) {
        build_filters(frame, search);
    } else {
        *search = (filter_search){0};
    }
    if (frame->bench->dialog == DIALOG_HELP) {
        build_help(frame);
    } else if (frame->bench->dialog == DIALOG_QUIT) {
        build_quit(frame);
    }
}
