#include "viewer/panel/dialogs/filter_list.h"

#include "viewer/common/text.h"
#include "viewer/panel/sheet.h"

#include <math.h>
#include <string.h>

enum {
    TOP = 34,
    TITLE_HEIGHT = 34,
    LIST_WIDTH = 520,
    NAME_WIDTH = 146,
    GROUP_WIDTH = 140,
    ROW = 23,
    HEADING = 30,
    OVERHANG = 8 /* of a row's background */
};

/* How well a word suits a filter, the best first. */
enum { STARTS_NAME, IN_NAME, IN_WORDS_AND_GROUP, IN_WORDS, IN_GROUP, NO_MATCH };

static bool has_word_starting(const char *text, const char *start)
{
    for (const char *found = text; (found = strcasestr(found, start)); found++) {
        if (found == text || strchr(" -", found[-1])) {
            return true;
        }
    }
    return false;
}

static int rank_word(const fsc_filter *filter, const char *word)
{
    const char *in_name = strcasestr(filter->name, word);
    if (in_name) {
        return in_name == filter->name ? STARTS_NAME : IN_NAME;
    }
    const bool in_group =
        has_word_starting(fsc_filter_group_name(fsc_filter_group_of(filter)), word);
    if (has_word_starting(filter->help, word) ||
        has_word_starting(fsc_filter_keywords(filter), word)) {
        return in_group ? IN_WORDS_AND_GROUP : IN_WORDS;
    }
    return in_group ? IN_GROUP : NO_MATCH;
}

/* Every word must suit it, and the worst one counts. */
static int rank(const fsc_filter *filter, const filter_search *search)
{
    int worst = STARTS_NAME;
    for (const char *next = search->typed; *next; next += strspn(next, " ")) {
        char word[sizeof search->typed] = "";
        text_append(word, sizeof word, "%.*s", (int)strcspn(next, " "), next);
        worst = (int)fmax(worst, rank_word(filter, word));
        next += strlen(word);
    }
    return worst;
}

/* The next filter in the order of the list: by rank for a search, and otherwise by group. Its place
 * starts at 0. */
static const fsc_filter *next_match(const workbench *bench, const filter_search *search, int *place)
{
    const int count = workbench_filter_count(bench);
    for (;; ++*place) {
        const int section = *place / count;
        const fsc_filter *filter = workbench_filter_at(bench, *place % count);
        if (search->typed[0] ? section == NO_MATCH
                             : !fsc_filter_group_name((fsc_filter_group)section)) {
            return NULL;
        }
        if (section ==
            (search->typed[0] ? rank(filter, search) : (int)fsc_filter_group_of(filter))) {
            ++*place;
            return filter;
        }
    }
}

static const fsc_filter *match_at(const workbench *bench, const filter_search *search, int number)
{
    const fsc_filter *filter = NULL;
    for (int place = 0; number-- >= 0;) {
        filter = next_match(bench, search, &place);
    }
    return filter;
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

void panel_filter_list_press(workbench *bench, filter_search *search, const window_event *event)
{
    const uint32_t key = event->chord.key;
    const size_t length = strlen(search->typed);
    if (key == KEY_ESCAPE) {
        bench->dialog = DIALOG_NONE;
    } else if (key == KEY_ENTER && match_at(bench, search, search->chosen)) {
        add_filter(bench, match_at(bench, search, search->chosen));
    } else if (key == KEY_UP || key == KEY_DOWN) {
        const int next = search->chosen + (key == KEY_UP ? -1 : 1);
        search->chosen = match_at(bench, search, next) ? next : search->chosen;
        search->chosen_by_key = true;
    } else if (key == KEY_BACKSPACE && length > 0) {
        search->typed[length - 1] = '\0';
        search->chosen = 0;
    } else if ((key == KEY_SPACE && length > 0) || (event->character && key <= '~')) {
        text_append(search->typed, sizeof search->typed, "%c", key == KEY_SPACE ? ' ' : (int)key);
        search->chosen = 0;
    }
}

static void build_row(workbench *bench, const filter_search *search, const fsc_filter *filter,
                      int number, ui_box line)
{
    const ui_box whole = box_inset(line, -OVERHANG, 0);
    const ui_touch touch = ui_area(filter->name, whole);
    const bool chosen = number == search->chosen;
    if (chosen || touch.hovered) {
        ui_fill(whole, chosen ? COLOUR_ACCENT_FILL : COLOUR_RAISED, ROUNDING);
    }
    ui_text(box_cut_left(&line, NAME_WIDTH), UI_BODY, COLOUR_TEXT, 0, filter->name);
    if (search->typed[0] && line.width > LIST_WIDTH) {
        ui_text(box_cut_right(&line, GROUP_WIDTH), UI_SMALL, chosen ? COLOUR_TEXT : COLOUR_FAINT, 1,
                fsc_filter_group_name(fsc_filter_group_of(filter)));
    }
    ui_text(line, UI_SMALL, chosen ? COLOUR_TEXT : COLOUR_QUIET, 0, filter->help);
    if (chosen && search->chosen_by_key) {
        const float above = TOP + SHEET_PADDING + TITLE_HEIGHT + HEADING;
        ui_reveal(box_inset(whole, 0, number == 0 ? -above : -MARGIN));
    }
    if (touch.clicked) {
        add_filter(bench, filter);
    }
}

/* A group that would start below `limit` starts the second column. Returns the taller one's height,
 * and draws them if it is given the first one's place. */
static float lay_out(workbench *bench, const filter_search *search, float limit,
                     const ui_box *column)
{
    float x = 0, y = 0, tallest = 0;
    const fsc_filter *filter, *before = NULL;
    for (int place = 0, number = 0; (filter = next_match(bench, search, &place)); number++) {
        const fsc_filter_group group = fsc_filter_group_of(filter);
        const bool heads = !search->typed[0] && (!before || group != fsc_filter_group_of(before));
        if (heads && y > limit && x == 0) {
            x = LIST_WIDTH + SHEET_PADDING;
            y = 0;
        }
        y += heads ? (y > 0 ? HEADING : ROW) : 0;
        if (column) {
            const ui_box line = {column->x + x, column->y + y, column->width, ROW};
            if (heads) {
                ui_text((ui_box){line.x, line.y - ROW, line.width, ROW}, UI_SMALL, COLOUR_ACCENT, 0,
                        fsc_filter_group_name(group));
            }
            build_row(bench, search, filter, number, line);
        }
        y += ROW;
        tallest = fmaxf(tallest, y);
        before = filter;
    }
    return tallest;
}

/* It hangs from the top, so that its first rows stay put however many filters match. */
void panel_filter_list_build(panel_frame *frame, filter_search *search)
{
    workbench *bench = frame->bench;
    const float both = 2 * LIST_WIDTH + SHEET_PADDING;
    const bool is_wide = frame->window.width >= both + 2 * SHEET_PADDING + 2 * MARGIN;
    const float limit = is_wide ? lay_out(bench, search, INFINITY, NULL) * 0.45F : INFINITY;
    const float height = lay_out(bench, search, limit, NULL);
    sheet_layout layout = sheet_begin(frame, TOP, is_wide ? both : LIST_WIDTH + GROUP_WIDTH,
                                      TITLE_HEIGHT + fmaxf(height, ROW));
    ui_box line = box_cut_top(&layout.content, TITLE_HEIGHT);
    line.height = CONTROL_HEIGHT;
    ui_text(box_cut_left(&line, NAME_WIDTH), UI_STRONG, COLOUR_TEXT, 0, "Add a stage");
    ui_fill(box_inset(line, -OVERHANG, 0), COLOUR_WELL, ROUNDING);
    ui_text(line, UI_BODY, search->typed[0] ? COLOUR_TEXT : COLOUR_FAINT, 0,
            search->typed[0] ? search->typed : "Type a name, or what it should do");
    if (height == 0) {
        ui_text(layout.content, UI_BODY, COLOUR_QUIET, 0, "No filter matches");
    }
    if (is_wide && !search->typed[0]) {
        layout.content.width = LIST_WIDTH;
    }
    lay_out(bench, search, limit, &layout.content);
    search->chosen_by_key = false;
    sheet_end(frame, &layout);
}
