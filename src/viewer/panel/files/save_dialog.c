#include "viewer/panel/files/save_dialog.h"

#include "viewer/common/text.h"
#include "viewer/input/chains/applying.h"
#include "viewer/input/commands.h"
#include "viewer/input/filing.h"
#include "viewer/input/playing.h"
#include "viewer/panel/sheet.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { DIALOG_WIDTH = 540, DIALOG_HEIGHT = 232, LABEL_WIDTH = 72, GAP = 4, ROW_GAP = 10 };
enum { BEST_QUALITY = 100, NUMBER_WIDTH = 64 };

static const char *const formats[] = {"png", "jpg", "webp", "tif", "exr", "fits", "npy"};
enum { FORMAT_COUNT = sizeof formats / sizeof *formats };

static bool is_written(const char *format)
{
    return save_check("", &(save_options){.format = format}, NULL) == FSC_OK;
}

static bool takes_quality(const char *format)
{
    return !save_ignores_quality("", &(save_options){.format = format, .quality = 1});
}

static void choose_format(save_choice *choice, const char *format)
{
    *choice = (save_choice){.format = format};
}

static ui_box cut_row(ui_box *box, const char *label, bool applies)
{
    ui_box row = box_cut_top(box, CONTROL_HEIGHT);
    box_cut_top(box, ROW_GAP);
    ui_text(box_cut_left(&row, LABEL_WIDTH), UI_BODY, applies ? COLOUR_QUIET : COLOUR_FAINT, 0,
            label);
    return row;
}

/* Takes one of `remaining` equal buttons off the left of `row`. True if it was clicked. */
static bool build_option(ui_box *row, int remaining, const char *label, bool chosen, bool possible)
{
    const ui_box box = box_cut_left(row, (row->width + GAP) / (float)remaining - GAP);
    box_cut_left(row, GAP);
    return widget_plain_button(box, label, possible ? widget_on_if(chosen) : WIDGET_DISABLED);
}

static void build_formats(save_choice *choice, ui_box row)
{
    for (int i = 0; i < FORMAT_COUNT; i++) {
        if (build_option(&row, FORMAT_COUNT - i, save_format_name(formats[i]),
                         strcmp(choice->format, formats[i]) == 0, is_written(formats[i]))) {
            choose_format(choice, formats[i]);
        }
    }
}

static void build_depths(save_choice *choice, const value_summary *values, ui_box row)
{
    static const char *const labels[] = {[DEPTH_SAME] = "As it is",
                                         [DEPTH_8] = "8 bits",
                                         [DEPTH_16] = "16 bits",
                                         [DEPTH_FLOAT] = "Float",
                                         [DEPTH_1] = "1 bit"};
    for (result_depth depth = DEPTH_SAME; depth <= DEPTH_1; depth++) {
        if (build_option(&row, (int)(DEPTH_1 + 1 - depth), labels[depth], depth == choice->depth,
                         save_choice_suits(choice->format, depth, values))) {
            choice->depth = depth;
        }
    }
}

/* WebP's slider has one more step, past the best quality, which is lossless. */
static void build_quality(save_choice *choice, ui_box row)
{
    const bool can_be_lossless = strcmp(choice->format, "webp") == 0;
    const int top = BEST_QUALITY + can_be_lossless;
    int quality = choice->quality > 0 ? choice->quality : can_be_lossless ? top : SAVE_JPEG_QUALITY;
    if (!takes_quality(choice->format)) {
        ui_text(row, UI_SMALL, COLOUR_FAINT, 0, "lossless");
        return;
    }
    char text[16] = "lossless";
    if (quality <= BEST_QUALITY) {
        snprintf(text, sizeof text, "%d", quality);
    }
    ui_text(box_cut_right(&row, NUMBER_WIDTH), UI_SMALL, COLOUR_TEXT, 1, text);
    double share = (quality - 1.0) / (top - 1);
    if (widget_slider("quality", row, &share, true)) {
        quality = 1 + (int)lround(share * (top - 1));
        choice->quality = quality > BEST_QUALITY ? 0 : quality;
    }
}

static const char *describe_loss(const save_choice *choice, const value_summary *values)
{
    save_options options = {0};
    const fsc_sample saved = fsc_format_sample(save_choice_apply(choice->depth, values, &options));
    if (choice->depth == DEPTH_1) {
        return "Each pixel becomes black or white.";
    }
    if (saved < values_sample(values)) {
        return "The nominal range is scaled to fit. Finer steps, and values beyond it, are lost.";
    }
    if (!values->opaque && strcmp(choice->format, "jpg") == 0) {
        return "JPEG has no transparency.";
    }
    return strcmp(choice->format, "png") == 0 ? "A PNG also keeps the chain that made it." : "";
}

void panel_save_dialog_build(panel_frame *frame)
{
    static const char *const samples[] = {"8-bit", "16-bit", "float"};
    workbench *bench = frame->bench;
    value_summary values;
    if (bench->dialog != DIALOG_SAVE) {
        return;
    }
    if (filing_describe_result(bench, &values, NULL) != FSC_OK) {
        bench->dialog = DIALOG_NONE;
        return;
    }
    save_choice *choice = &bench->save_choice;
    save_choice_settle(choice, &values);
    const sheet_layout layout = sheet_begin(frame, 0, DIALOG_WIDTH, DIALOG_HEIGHT);
    ui_box box = layout.content;
    ui_box line = box_cut_top(&box, CONTROL_HEIGHT);
    box_cut_top(&box, MARGIN);
    char text[96] = "";
    text_append(text, sizeof text, "%d " TIMES " %d" DOT "%s %s", values.geometry.width,
                values.geometry.height, samples[values_sample(&values)],
                values_are_grey(&values) ? "grey" : "colour");
    ui_text(line, UI_STRONG, COLOUR_TEXT, 0,
            playing_has_frames(bench) ? "Save the result of this frame or page"
                                      : "Save the result");
    ui_text(line, UI_SMALL, COLOUR_QUIET, 1, text);
    build_formats(choice, cut_row(&box, "Format", true));
    build_depths(choice, &values, cut_row(&box, "Depth", true));
    build_quality(choice, cut_row(&box, "Quality", takes_quality(choice->format)));
    ui_paragraph(box, UI_SMALL, COLOUR_QUIET, describe_loss(choice, &values));
    line = box_cut_bottom(&box, SHEET_BUTTON_HEIGHT);
    if (sheet_button(&line, "Choose where...", WIDGET_ON)) {
        frame->command = "save-as";
    }
    if (sheet_button(&line, "Cancel", WIDGET_PLAIN)) {
        frame->command = "close";
    }
    if (applying_has_video(bench) && sheet_button(&line, "The whole video...", WIDGET_PLAIN)) {
        frame->command = "save-video";
    }
    sheet_end(frame, &layout);
}

bool panel_save_dialog_press(workbench *bench, const window_event *event)
{
    const uint32_t key = event->chord.key;
    save_choice *choice = &bench->save_choice;
    if (bench->dialog != DIALOG_SAVE || (key != KEY_ENTER && key != KEY_LEFT && key != KEY_RIGHT)) {
        return false;
    }
    if (key == KEY_ENTER) {
        commands_run(bench, commands_find("save-as"));
        return true;
    }
    int index = FORMAT_COUNT - 1;
    while (index > 0 && strcmp(formats[index], choice->format) != 0) {
        index--;
    }
    do {
        index = (index + (key == KEY_LEFT ? FORMAT_COUNT - 1 : 1)) % FORMAT_COUNT;
    } while (!is_written(formats[index]));
    choose_format(choice, formats[index]);
    return true;
}
