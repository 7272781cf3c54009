#include "viewer/panel/bars.h"

#include "viewer/common/text.h"
#include "viewer/panel/scale.h"

#include <math.h>
#include <stdio.h>

enum {
    GAP = 4,
    GAIN_WIDTH = 40,
    PAUSE_WIDTH = 56,
    LABEL_HEIGHT = 24,
    HANDLE_SIDE = 28,
    WIDEST_MESSAGE = 720,
    OPEN_WIDTH = 68,
    ROOMY_BAR = 606,
    WIDE_BAR = 726
};

static ui_box cut_button(ui_box *line, float width, float gap)
{
    ui_box button = box_cut_right(line, width);
    box_cut_right(line, gap);
    return button;
}

static void build_tools(panel_frame *frame, ui_box *line)
{
    const workbench *bench = frame->bench;
    bool roomy = line->width > ROOMY_BAR;
    bool wide = line->width > WIDE_BAR;
    widget_button(frame, cut_button(line, 48, MARGIN), "Keys",
                  widget_on_if(bench->dialog == DIALOG_HELP), "help", "List the keys");
    if (roomy) {
        widget_button(frame, cut_button(line, 48, GAP), "100%", WIDGET_PLAIN, "actual-size",
                      "One pixel for each of the image's");
        widget_button(frame, cut_button(line, 40, MARGIN), "Fit", WIDGET_PLAIN, "fit",
                      "The whole image");
    }
    if (wide) {
        widget_button(frame, cut_button(line, 46, GAP), "Line",
                      widget_on_if(bench->tool == TOOL_LINE), "line",
                      "Plot the values along a line");
        widget_button(frame, cut_button(line, 66, MARGIN), "Objects",
                      widget_on_if(workbench_shows_objects(bench)), "objects",
                      "Outline, count and measure what the result holds");
    }
    bool difference = workbench_comparison(bench) == COMPARE_DIFFERENCE;
    widget_button(frame, cut_button(line, 82, GAP), "Difference", widget_on_if(difference),
                  "difference", "How far the result is from the original");
    widget_button(frame, cut_button(line, 50, MARGIN), "Wipe",
                  widget_on_if(workbench_comparison(bench) == COMPARE_WIPE), "wipe",
                  "The original beside the result");
    if (difference && line->width > GAIN_WIDTH) {
        char gain[16];
        snprintf(gain, sizeof gain, TIMES "%d", bench->gain);
        widget_button(frame, cut_button(line, GAIN_WIDTH, MARGIN), gain, WIDGET_PLAIN,
                      "difference-gain", "Double the gain");
    }
}

static void build_name(panel_frame *frame, ui_box line)
{
    const workbench *bench = frame->bench;
    char details[128] = "";
    const bool has_buttons = bench->video || browser_count(bench->browser) > 1;
    if (has_buttons && line.width < PAUSE_WIDTH) {
        return;
    }
    if (bench->video) {
        widget_button(
            frame, box_cut_left(&line, PAUSE_WIDTH), bench->playback.paused ? "Play" : "Pause",
            bench->playback.progress.ended ? WIDGET_DISABLED : widget_on_if(bench->playback.paused),
            "pause", "Pause or play");
        box_cut_left(&line, MARGIN);
    } else if (has_buttons) {
        widget_icon_button(frame, box_cut_left(&line, line.height), ICON_LEFT, WIDGET_PLAIN,
                           "previous-image", "Previous image");
        widget_icon_button(frame, box_cut_left(&line, line.height), ICON_RIGHT, WIDGET_PLAIN,
                           "next-image", "Next image");
        box_cut_left(&line, 2 * GAP);
        text_append(details, sizeof details, "%d of %d" DOT, browser_position(bench->browser) + 1,
                    browser_count(bench->browser));
    } else if (!browser_path(bench->browser) && line.width > OPEN_WIDTH) {
        widget_button(frame, box_cut_left(&line, OPEN_WIDTH), "Open...", WIDGET_ON, "open",
                      "Open a file of your own, or drop one on the window");
        box_cut_left(&line, MARGIN);
    }
    if (!bench->source || line.width < LABEL_HEIGHT) {
        return;
    }
    char name[512];
    snprintf(name, sizeof name, "%s", bench->source->name);
    text_make_printable(name);
    box_cut_left(&line, ui_text(line, UI_STRONG, COLOUR_TEXT, 0, name) + MARGIN);
    text_append(details, sizeof details, "%d " TIMES " %d", bench->source->frame.width,
                bench->source->frame.height);
    if (title_size_differs(bench)) {
        text_append(details, sizeof details, " to %d " TIMES " %d", bench->view.width,
                    bench->view.height);
    }
    text_append(details, sizeof details, DOT);
    const fsc_sample sample = fsc_format_sample(bench->source->frame.format);
    if (sample != FSC_SAMPLE_U8) {
        text_append(details, sizeof details, "%s" DOT,
                    sample == FSC_SAMPLE_U16 ? "16-bit" : "float");
    }
    text_append_zoom(details, sizeof details, bench->view.zoom);
    if (line.width > 2 * LABEL_HEIGHT) {
        ui_text(line, UI_SMALL, COLOUR_QUIET, 0, details);
    }
}

void panel_bars_build_top(panel_frame *frame, ui_box box)
{
    ui_begin("top", box, UI_FIXED, COLOUR_PANEL);
    ui_box line = box_centred(box, box.width - 2 * MARGIN, CONTROL_HEIGHT);
    widget_icon_button(frame, box_cut_left(&line, line.height), ICON_MORE,
                       widget_on_if(frame->bench->dialog == DIALOG_MENU), "menu", "Menu");
    box_cut_left(&line, 2 * GAP);
    build_tools(frame, &line);
    build_name(frame, line);
    ui_end(0);
}

static void append_speed(const panel_frame *frame, char *text, size_t size)
{
    const viewer_status *status = frame->status;
    if (title_has_video(frame->bench)) {
        title_append_video(frame->bench, text, size);
        text_append(text, size, DOT);
    }
    if (status->frame_rate > 0) {
        text_append(text, size, "%.0f fps" DOT, status->frame_rate);
    }
    if (status->working || !status->output->shown || status->output->refused) {
        text_append(text, size,
                    status->output->refused && !status->working ? "no result" : "working...");
        return;
    }
    text_append(text, size, "chain ");
    text_append_time(text, size, status->milliseconds);
}

void panel_bars_build_status(panel_frame *frame, ui_box box)
{
    const filter_device *device = frame->status->output->device;
    fsc_route route = fsc_gl_route(device->gl);
    ui_begin("status", box, UI_FIXED, COLOUR_PANEL);
    ui_box line = box_inset(box, MARGIN, 0);
    char text[512] = "";
    append_speed(frame, text, sizeof text);
    uint32_t colour = frame->status->working ? COLOUR_WARNING : COLOUR_TEXT;
    box_cut_right(&line, ui_text(line, UI_SMALL, colour, 1, text) + MARGIN);

    ui_fill(box_centred(box_cut_left(&line, 8), 8, 8),
            route == FSC_ROUTE_INTEROP ? COLOUR_GREEN : COLOUR_QUIET, 4);
    box_cut_left(&line, 8);
    text[0] = '\0';
    title_append_device(frame->status, text, sizeof text);
    line.width = line.width > LABEL_HEIGHT ? ui_text(line, UI_SMALL, COLOUR_QUIET, 0, text) : 0;
    if (device->reason[0] && ui_area("route", line).hovered) {
        ui_tooltip(device->reason);
    }
    ui_end(0);
}

/* A label at the top of `room`, if it fits there. */
static void build_label(ui_box room, float align, const char *text)
{
    float width = ui_measure(UI_SMALL, text, 0).width + 20;
    room = box_inset(room, MARGIN, MARGIN);
    if (width > room.width) {
        return;
    }
    ui_box label = {room.x + (room.width - width) * align, room.y, width, LABEL_HEIGHT};
    ui_fill(label, COLOUR_LABEL, LABEL_HEIGHT / 2.0F);
    ui_text(label, UI_SMALL, COLOUR_TEXT, 0.5F, text);
}

static void build_wipe(const panel_frame *frame, const char *original, const char *result)
{
    ui_box right = frame->image;
    ui_box left = box_cut_left(&right, right.width * (float)frame->bench->wipe);
    build_label(left, 1, original);
    build_label(right, 0, result[0] ? result : "result");
    ui_box handle = box_centred(box_cut_left(&right, 0), HANDLE_SIDE, HANDLE_SIDE);
    ui_fill(box_inset(handle, -1, -1), COLOUR_SHADE, HANDLE_SIDE);
    ui_fill(handle, 0xffffffff, HANDLE_SIDE);
    handle = box_inset(handle, 4, 0);
    widget_draw_icon(box_cut_left(&handle, handle.width / 2), ICON_LEFT, COLOUR_PANEL);
    widget_draw_icon(handle, ICON_RIGHT, COLOUR_PANEL);
}

static void build_view_labels(const panel_frame *frame)
{
    const workbench *bench = frame->bench;
    const comparison compare = workbench_comparison(bench);
    const preview_output *output = frame->status->output;
    char original[64] = "";
    workbench_append_frame_name(bench, workbench_shown_frame(bench, SIDE_ORIGINAL), original,
                                sizeof original);
    char text[192] = "";
    if (compare == COMPARE_DIFFERENCE) {
        const bool named = bench->reference != FRAME_SOURCE;
        text_append(text, sizeof text, "difference %s%s%s" TIMES "%d%s", named ? "from " : "",
                    named ? original : "", named ? " " : "", bench->gain,
                    bench->viewed_stage == WHOLE_CHAIN ? "" : DOT);
    }
    (workbench_stage_tool(bench) ? title_append_tool : title_append_viewed_stage)(bench, text,
                                                                                  sizeof text);
    if (!bench->source) {
        build_label(frame->image, 0.5F,
                    bench->playback.progress.ended ? "no frame came"
                                                   : "waiting for the first frame");
    } else if (bench->original || (output->shown && !output->result)) {
        build_label(frame->image, 0, output->result ? original : "original");
    } else if (compare == COMPARE_WIPE) {
        build_wipe(frame, original, text);
    } else if (text[0]) {
        build_label(frame->image, 0, text);
    }
    const display_channel channel = display_shown_channel(&bench->display);
    if (channel != CHANNEL_ALL) {
        build_label(frame->image, 1, display_channel_name(channel));
    }
}

static void build_message(ui_box *room, const char *text, uint32_t fill, uint32_t colour)
{
    if (!text[0]) {
        return;
    }
    ui_box size =
        ui_measure(UI_BODY, text, fmaxf(fminf(room->width - 4 * MARGIN, WIDEST_MESSAGE), 60));
    ui_box line = box_cut_bottom(room, size.height + 18);
    box_cut_bottom(room, 2 * GAP);
    ui_fill(box_centred(line, size.width + 28, line.height), fill, ROUNDING + 3);
    ui_paragraph(box_centred(line, size.width, size.height), UI_BODY, colour, text);
}

void panel_bars_build_overlay(const panel_frame *frame)
{
    const notice_set *notices = &frame->bench->notices;
    build_view_labels(frame);
    ui_box room = box_inset(frame->image, 0, MARGIN);
    panel_scale_build(frame, &room);
    for (int topic = 0; topic < PROBLEM_COUNT; topic++) {
        const char *text = notices->problems[topic];
        const bool listed = topic == PROBLEM_CODE && text[0] && notices->listing[0];
        build_message(&room, listed ? notices->listing : text, COLOUR_PROBLEM, COLOUR_TEXT);
    }
    build_message(&room, notices->notice, COLOUR_LABEL,
                  notices->kind == NOTICE_HINT ? COLOUR_TEXT : COLOUR_WARNING);
}
