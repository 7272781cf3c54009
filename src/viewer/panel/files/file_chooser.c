#include "viewer/panel/files/file_chooser.h"

#include "platform/files/info.h"
#include "platform/files/path.h"
#include "platform/text.h"
#include "viewer/common/text.h"
#include "viewer/panel/sheet.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PADDING = 8,
    CHOOSER_TOP = 34,
    CHOOSER_WIDTH = 680,
    CHOOSER_HEIGHT = 17 * CONTROL_HEIGHT,
    PLACES_WIDTH = 120,
    REPLACING_WIDTH = 440,
    REPLACING_HEIGHT = 96
};

/* Call it whenever the list changes. Enter takes a match only where that cannot be a surprise. */
static void reset_choice(const file_question *question, file_chooser *self)
{
    const request_kind kind = question->request.kind;
    const bool completes =
        kind == ASK_FILE || (kind == ASK_FOLDER && *typed_path_name(&self->path));
    self->chosen = completes ? 0 : -1;
    self->list.first = 0;
}

static void open_chooser(const file_question *question, file_chooser *self)
{
    if (self->revision == question->revision) {
        return;
    }
    panel_file_chooser_close(self);
    self->revision = question->revision;
    memcpy(self->path.text, question->path, sizeof question->path);
    self->path.wanted = question->request.wanted;
    self->path.is_new_name = self->name_is_selected = question->request.kind == ASK_SAVE_NAME;
    typed_path_update(&self->path);
    reset_choice(question, self);
}

static void accept_path(workbench *bench, file_chooser *self)
{
    typed_path *path = &self->path;
    if (bench->question.request.kind == ASK_FOLDER || !folder_exists(path->text)) {
        workbench_answer_file(bench, path->text);
    } else if (*typed_path_name(path)) {
        typed_path_append(path, "/");
    }
}

/* A click on a file opens it, but only offers its name to save under. */
static void take_match(workbench *bench, file_chooser *self, int match)
{
    const request_kind kind = bench->question.request.kind;
    const bool is_folder = typed_path_match_is_folder(&self->path, match);
    if (!is_folder && kind == ASK_FOLDER) {
        return;
    }
    typed_path_take_match(&self->path, match);
    if (is_folder) {
        reset_choice(&bench->question, self);
    } else if (kind == ASK_FILE) {
        accept_path(bench, self);
    } else {
        self->chosen = -1;
    }
}

static void edit_path(file_chooser *self, const window_event *event)
{
    const bool pastes = key_chord_equal(event->chord, (key_chord){'v', MODIFIER_CONTROL});
    const bool deletes = event->chord.key == KEY_BACKSPACE;
    if (!pastes && !deletes && !event->character) {
        return;
    }
    if (self->name_is_selected) {
        *typed_path_name(&self->path) = '\0';
    }
    if (pastes) {
        typed_path_append(&self->path, ui_clipboard());
    } else if (!deletes) {
        typed_path_append_character(&self->path, event->character);
    } else if (!self->name_is_selected) {
        typed_path_delete_character(&self->path);
    }
    self->name_is_selected = false;
}

static void press_in_chooser(workbench *bench, file_chooser *self, const window_event *event)
{
    const uint32_t key = event->chord.key;
    const int count = self->path.match_count;
    if (key == KEY_ESCAPE) {
        file_question_cancel(&bench->question);
    } else if (key == KEY_ENTER && self->chosen >= 0 && self->chosen < count) {
        take_match(bench, self, self->chosen);
    } else if (key == KEY_ENTER) {
        accept_path(bench, self);
    } else if (key == KEY_UP || key == KEY_DOWN) {
        const int next = self->chosen + (key == KEY_UP ? -1 : 1);
        self->chosen = next >= 0 && next < count ? next : self->chosen;
        self->chosen_by_key = true;
    } else if (key == KEY_RIGHT || key == KEY_END) {
        self->name_is_selected = false;
    } else {
        edit_path(self, event);
        reset_choice(&bench->question, self);
    }
}

bool panel_file_chooser_press(workbench *bench, file_chooser *self, const window_event *event)
{
    file_question *question = &bench->question;
    if (question->state == QUESTION_IN_CHOOSER) {
        open_chooser(question, self);
        press_in_chooser(bench, self, event);
    } else if (question->state != QUESTION_OF_REPLACING) {
        return false;
    } else if (event->chord.key == KEY_ESCAPE) {
        file_question_set_state(question, QUESTION_IN_CHOOSER);
    } else if (event->chord.key == KEY_ENTER && !event->repeat) {
        workbench_confirm_file(bench);
    }
    return true;
}

/* Its end, if it is too long. */
static void build_path(const file_chooser *self, ui_box line)
{
    char text[PATH_SIZE + 1];
    snprintf(text, sizeof text, "%s%s", self->path.text, self->name_is_selected ? "" : "|");
    text_make_printable(text);
    ui_fill(line, COLOUR_WELL, ROUNDING);
    line = box_inset(line, PADDING, 0);
    const size_t longest = (size_t)line.width / 4; /* no letter is narrower */
    size_t start = strlen(text) > longest ? strlen(text) - longest : 0;
    while (text[start] &&
           ui_measure(UI_BODY, text + os_utf8_boundary(text, start), 0).width > line.width) {
        start++;
    }
    const char *shown = text + os_utf8_boundary(text, start);
    if (self->name_is_selected) {
        ui_box whole = box_inset(line, 0, 3);
        whole.width = ui_measure(UI_BODY, shown, 0).width;
        ui_fill(box_cut_right(&whole, ui_measure(UI_BODY, os_path_name(shown), 0).width),
                COLOUR_ACCENT_FILL, 2);
    }
    ui_text(line, UI_BODY, COLOUR_TEXT, 0, shown);
}

static void build_place(const workbench *bench, file_chooser *self, ui_box *column,
                        const char *label, const char *folder)
{
    if (!folder || !folder_exists(folder) || column->height < CONTROL_HEIGHT) {
        return;
    }
    const ui_box row = box_cut_top(column, CONTROL_HEIGHT);
    const ui_touch touch = ui_area(label, row);
    if (touch.hovered) {
        ui_fill(row, COLOUR_RAISED, ROUNDING);
    }
    ui_text(box_inset(row, PADDING, 0), UI_SMALL, COLOUR_QUIET, 0, label);
    if (touch.clicked) {
        typed_path_go_to(&self->path, folder);
        reset_choice(&bench->question, self);
    }
}

static void build_places(const workbench *bench, file_chooser *self, ui_box column)
{
    static const char *const in_home[] = {"Desktop", "Documents", "Downloads", "Pictures",
                                          "Videos"};
    const char *home = getenv("HOME");
    build_place(bench, self, &column, "Home", home);
    for (size_t i = 0; home && i < sizeof in_home / sizeof *in_home; i++) {
        char *folder = os_path_join(home, in_home[i]);
        build_place(bench, self, &column, in_home[i], folder);
        free(folder);
    }
    build_place(bench, self, &column, "Computer", "/");
}

static void build_list(workbench *bench, file_chooser *self, ui_box box)
{
    const typed_path *path = &self->path;
    widget_list *list = &self->list;
    widget_scroll_list(list, &box, path->match_count, CONTROL_HEIGHT,
                       self->chosen_by_key ? self->chosen : -1);
    self->chosen_by_key = false;
    for (int row = list->first; row < list->end; row++) {
        const ui_box line = box_cut_top(&box, CONTROL_HEIGHT);
        const bool is_folder = typed_path_match_is_folder(path, row);
        const bool usable = is_folder || bench->question.request.kind != ASK_FOLDER;
        if (row == self->chosen || (row == list->hovered && usable)) {
            ui_fill(line, row == self->chosen ? COLOUR_ACCENT_FILL : COLOUR_RAISED, ROUNDING);
        }
        char name[512];
        snprintf(name, sizeof name, "%s%s", typed_path_match_name(path, row), is_folder ? "/" : "");
        text_make_printable(name);
        ui_text(box_inset(line, PADDING, 0), UI_BODY, usable ? COLOUR_TEXT : COLOUR_FAINT, 0, name);
    }
    if (path->failure.message[0]) {
        ui_paragraph(box_inset(box, PADDING, PADDING), UI_SMALL, COLOUR_WARNING,
                     path->failure.message);
    }
    if (list->clicked) {
        take_match(bench, self, list->hovered);
    }
}

/* It has the typed name where a folder is asked for, and otherwise a free one. */
static void make_folder(const workbench *bench, file_chooser *self)
{
    typed_path *path = &self->path;
    const char *name = path->is_new_name ? "" : typed_path_name(path);
    char folder[PATH_SIZE] = "";
    text_append(folder, sizeof folder, "%s%s", path->folder, *name ? name : "new-folder");
    const size_t length = strlen(folder);
    for (int number = 2; !*name && os_name_is_taken(folder); number++) {
        snprintf(folder + length, sizeof folder - length, "-%d", number);
    }
    if (folder_make(folder, &path->failure) == FSC_OK) {
        typed_path_go_to(path, folder);
        reset_choice(&bench->question, self);
    }
}

static void build_buttons(panel_frame *frame, file_chooser *self, ui_box line)
{
    workbench *bench = frame->bench;
    const request_kind kind = bench->question.request.kind;
    const bool ready =
        kind == ASK_FOLDER ? folder_exists(self->path.text) : *typed_path_name(&self->path) != '\0';
    if (kind != ASK_FILE && sheet_button(&line, kind == ASK_FOLDER ? "Choose this folder" : "Save",
                                         ready ? WIDGET_ON : WIDGET_DISABLED)) {
        accept_path(bench, self);
    }
    if (sheet_button(&line, "Cancel", WIDGET_PLAIN)) {
        frame->command = "close";
    }
    line.width = fminf(line.width, ui_measure(UI_SMALL, "New folder", 0).width + 2 * MARGIN);
    if (kind != ASK_FILE && self->path.folder && sheet_button(&line, "New folder", WIDGET_PLAIN)) {
        make_folder(bench, self);
    }
}

static void build_chooser(panel_frame *frame, file_chooser *self)
{
    const file_request *request = &frame->bench->question.request;
    const float room = frame->window.height - CHOOSER_TOP - 2 * SHEET_PADDING - MARGIN;
    const sheet_layout layout =
        sheet_begin(frame, CHOOSER_TOP, CHOOSER_WIDTH, fminf(CHOOSER_HEIGHT, room));
    ui_box box = layout.content;
    ui_box line = box_cut_top(&box, CONTROL_HEIGHT);
    box_cut_left(&line, ui_text(line, UI_STRONG, COLOUR_TEXT, 0, request->title) + MARGIN);
    ui_text(line, UI_SMALL, COLOUR_FAINT, 1,
            request->kind == ASK_SAVE_NAME ? "Choose a folder, and keep the name or type another"
                                           : "Choose it, type its path, or drop it here");
    build_path(self, box_cut_top(&box, CONTROL_HEIGHT));
    box_cut_top(&box, PADDING);
    line = box_cut_bottom(&box, SHEET_BUTTON_HEIGHT);
    box_cut_bottom(&box, PADDING);
    if (box.width > 4 * PLACES_WIDTH) {
        build_places(frame->bench, self, box_cut_left(&box, PLACES_WIDTH));
        box_cut_left(&box, PADDING);
    }
    build_list(frame->bench, self, box);
    build_buttons(frame, self, line);
    sheet_end(frame, &layout);
}

static void build_replacing(panel_frame *frame)
{
    file_question *question = &frame->bench->question;
    char text[512] = "";
    text_append(text, sizeof text, "%s is there already.", os_path_name(question->path));
    text_make_printable(text);
    const sheet_layout layout = sheet_begin(frame, 0, REPLACING_WIDTH, REPLACING_HEIGHT);
    ui_box box = layout.content;
    ui_text(box_cut_top(&box, LINE_HEIGHT + 3), UI_STRONG, COLOUR_TEXT, 0, "Replace the file?");
    ui_text(box_cut_top(&box, CONTROL_HEIGHT), UI_BODY, COLOUR_QUIET, 0, text);
    ui_box line = box_cut_bottom(&box, SHEET_BUTTON_HEIGHT);
    if (sheet_button(&line, "Replace", WIDGET_ON)) {
        workbench_confirm_file(frame->bench);
    }
    if (sheet_button(&line, "Back", WIDGET_PLAIN)) {
        file_question_set_state(question, QUESTION_IN_CHOOSER);
    }
    sheet_end(frame, &layout);
}

bool panel_file_chooser_build(panel_frame *frame, file_chooser *self)
{
    const file_question *question = &frame->bench->question;
    if (question->state == QUESTION_IN_CHOOSER) {
        open_chooser(question, self);
        build_chooser(frame, self);
        return true;
    }
    panel_file_chooser_close(self);
    if (question->state != QUESTION_OF_REPLACING) {
        return false;
    }
    build_replacing(frame);
    return true;
}

void panel_file_chooser_close(file_chooser *self)
{
    if (self->revision != 0) {
        typed_path_clear(&self->path);
        *self = (file_chooser){0};
    }
}
