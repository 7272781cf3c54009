#include "viewer/panel/dialogs/chain_questions.h"

#include "io/save.h"
#include "viewer/common/text.h"
#include "viewer/input/chains/applying.h"
#include "viewer/input/chains/naming.h"
#include "viewer/input/commands.h"
#include "viewer/panel/sheet.h"

#include <ctype.h>
#include <string.h>

enum { NARROW = 440, WIDE = 620, TITLE = 34, ROW = 34, LABEL_WIDTH = 70, GAP = 8 };

typedef struct question {
    const char *command;
    const char *title; /* the chain's name follows, if it ends in a space */
    const char *answer;
} question;

static const question questions[] = {
    [DIALOG_NEW_CHAIN] = {"new-chain", "New chain", "Create"},
    [DIALOG_DUPLICATE] = {"duplicate-chain", "Duplicate ", "Duplicate"},
    [DIALOG_RENAME] = {"rename-chain", "Rename ", "Rename"},
    [DIALOG_DELETE] = {"delete-chain", "Delete ", "Delete"},
    [DIALOG_APPLY] = {"apply-folder", "Apply to a folder: ", "Apply"},
};

static bool asks_for_name(dialog_kind dialog)
{
    return dialog == DIALOG_NEW_CHAIN || dialog == DIALOG_DUPLICATE || dialog == DIALOG_RENAME;
}

static sheet_layout begin(const panel_frame *frame, float width, float height)
{
    const char *start = questions[frame->bench->dialog].title;
    char title[256] = "";
    text_append(title, sizeof title, "%s", start);
    if (start[strlen(start) - 1] == ' ') {
        text_append(title, sizeof title, "\"%.200s\"", workbench_entry(frame->bench)->name);
    }
    text_make_printable(title);
    const char *refusal = frame->bench->refusal;
    const float refusal_height = refusal[0] ? ui_measure(UI_SMALL, refusal, width).height + GAP : 0;
    sheet_layout layout =
        sheet_begin(frame, 0, width, TITLE + refusal_height + height + GAP + SHEET_BUTTON_HEIGHT);
    ui_box line = box_cut_top(&layout.content, TITLE);
    ui_text(box_cut_top(&line, LINE_HEIGHT), UI_STRONG, COLOUR_TEXT, 0, title);
    ui_paragraph(box_cut_top(&layout.content, refusal_height), UI_SMALL, COLOUR_WARNING, refusal);
    return layout;
}

/* `obstacle` is why it cannot be confirmed yet, or NULL. */
static void end(panel_frame *frame, sheet_layout *layout, const char *obstacle)
{
    const question *asked = &questions[frame->bench->dialog];
    ui_box line = box_cut_bottom(&layout->content, SHEET_BUTTON_HEIGHT);
    if (sheet_button(&line, asked->answer, obstacle ? WIDGET_DISABLED : WIDGET_ON)) {
        frame->command = asked->command;
    }
    if (sheet_button(&line, "Cancel", WIDGET_PLAIN)) {
        frame->command = "close";
    }
    if (obstacle) {
        char text[128] = "";
        text_append(text, sizeof text, "%c%s", toupper((unsigned char)*obstacle), obstacle + 1);
        ui_text(line, UI_SMALL, COLOUR_WARNING, 0, text);
    }
    sheet_end(frame, layout);
}

static ui_box cut_row(ui_box *content, const char *label)
{
    ui_box line = box_cut_top(content, ROW);
    line.height = CONTROL_HEIGHT;
    ui_text(box_cut_left(&line, LABEL_WIDTH), UI_SMALL, COLOUR_QUIET, 0, label);
    return line;
}

static void build_name(panel_frame *frame, bool is_new)
{
    workbench *bench = frame->bench;
    char suggested[CHAIN_NAME_SIZE] = "";
    if (bench->dialog == DIALOG_RENAME) {
        naming_suggest(bench, suggested);
    }
    const bool suggests = suggested[0] && strcmp(suggested, workbench_entry(bench)->name) != 0;
    sheet_layout layout = begin(frame, NARROW, suggests ? 2 * ROW : ROW);
    const ui_box field = cut_row(&layout.content, "Name");
    if (is_new) {
        ui_focus_next_field();
    }
    ui_field("name", field, bench->typed_name, sizeof bench->typed_name);
    if (suggests) {
        ui_box line = cut_row(&layout.content, "Or");
        line.width = ui_measure(UI_SMALL, suggested, 0).width + 2 * MARGIN;
        if (widget_plain_button(line, suggested, WIDGET_PLAIN)) {
            memcpy(bench->typed_name, suggested, sizeof suggested);
        }
    }
    fsc_error error;
    end(frame, &layout, naming_check(bench, &error) == FSC_OK ? NULL : error.message);
}

static void build_delete(panel_frame *frame)
{
    const chain_entry *entry = workbench_entry(frame->bench);
    char text[512] = "";
    if (chain_entry_is_in_file(entry)) {
        text_append(text, sizeof text, "It will be taken out of %.400s. ", entry->path);
    }
    text_append(text, sizeof text, "This cannot be undone.");
    text_make_printable(text);
    sheet_layout layout = begin(frame, NARROW, ui_measure(UI_BODY, text, NARROW).height + GAP);
    ui_paragraph(layout.content, UI_BODY, COLOUR_QUIET, text);
    end(frame, &layout, NULL);
}

static void build_folder(workbench *bench, bool is_output, ui_box *content)
{
    folder_choices *choices = &bench->folder_choices;
    ui_box line = cut_row(content, is_output ? "Results" : "Images");
    ui_push(is_output);
    if (sheet_button(&line, "Choose...", WIDGET_PLAIN)) {
        applying_ask_for_folder(bench, is_output);
    }
    if (ui_field("folder", line, is_output ? choices->output : choices->input, FOLDER_PATH_SIZE)) {
        applying_take_folder(bench, is_output);
    }
    ui_pop();
}

static void build_format(folder_choices *choices, ui_box line)
{
    static const char *const usual[] = {"png", "jpg", "tiff", "webp"};
    const char *labels[sizeof usual / sizeof *usual + 2] = {"their own"};
    int count = 1, chosen = 0;
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++) {
        if (save_check("", &(save_options){.format = usual[i]}, NULL) == FSC_OK) {
            chosen = choices->format == usual[i] ? count : chosen;
            labels[count++] = usual[i];
        }
    }
    const int clicked = widget_choices(line, labels, chosen);
    if (clicked >= 0) {
        choices->format = clicked > 0 ? labels[clicked] : NULL;
    }
}

static void build_switch(ui_box line, const char *label, bool *on)
{
    const ui_box whole = line;
    ui_push((int)line.x);
    const bool on_box = widget_checkbox(label, box_cut_left(&line, line.height), *on);
    ui_pop();
    *on ^= on_box || ui_area(label, whole).clicked;
    ui_text(box_inset(line, 2, 0), UI_SMALL, COLOUR_TEXT, 0, label);
}

static void build_apply(panel_frame *frame)
{
    folder_choices *choices = &frame->bench->folder_choices;
    sheet_layout layout = begin(frame, WIDE, 5 * ROW);
    build_folder(frame->bench, false, &layout.content);
    build_folder(frame->bench, true, &layout.content);
    build_format(choices, cut_row(&layout.content, "Format"));
    ui_box line = cut_row(&layout.content, "");
    build_switch(box_cut_left(&line, line.width / 2), "Subfolders too", &choices->recursive);
    build_switch(line, "Keep 16 bits and floats", &choices->keeps_depth);
    line = cut_row(&layout.content, "");
    build_switch(box_cut_left(&line, line.width / 2), "Every page and frame", &choices->every_page);
    build_switch(line, "Replace earlier results", &choices->replaces);
    end(frame, &layout,
        !folder_exists(choices->input) ? "choose a folder of images"
        : !choices->output[0]          ? "choose a folder for the results"
                                       : NULL);
}

void panel_chain_questions_build(panel_frame *frame, bool is_new)
{
    if (asks_for_name(frame->bench->dialog)) {
        build_name(frame, is_new);
    } else if (frame->bench->dialog == DIALOG_DELETE) {
        build_delete(frame);
    } else if (frame->bench->dialog == DIALOG_APPLY) {
        build_apply(frame);
    }
}

/* Enter confirms, unless it ends the typing of a folder. No other letter runs a command. */
bool panel_chain_questions_press(workbench *bench, const window_event *event)
{
    const dialog_kind dialog = bench->dialog;
    const uint32_t key = event->chord.key;
    if (!workbench_awaits_confirmation(bench)) {
        return false;
    }
    if (key == KEY_ESCAPE) {
        bench->dialog = DIALOG_NONE;
    } else if (key == KEY_ENTER && (asks_for_name(dialog) || !ui_is_typing())) {
        if (!asks_for_name(dialog) || naming_check(bench, NULL) == FSC_OK) {
            commands_run(bench, commands_find(questions[dialog].command));
        }
    } else if (ui_is_typing() || ui_is_shortcut(event->chord)) {
        return false;
    }
    return true;
}
