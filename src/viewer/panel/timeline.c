#include "viewer/panel/timeline.h"

#include "viewer/common/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAP = 4, LOOP_WIDTH = 50, FIELD_PADDING = 20, LEAST_SLIDER_WIDTH = 120 };

static void build_buttons(panel_frame *frame, ui_box *line)
{
    const bool video = frame->bench->source->is_video;
    const bool paused = frame->bench->playback.paused;
    widget_icon_button(frame, box_cut_left(line, line->height), ICON_LEFT, WIDGET_PLAIN,
                       "previous-page", video ? "Previous frame" : "Previous page");
    widget_icon_button(frame, box_cut_left(line, line->height), ICON_RIGHT, WIDGET_PLAIN,
                       "next-page", video ? "Next frame" : "Next page");
    widget_icon_button(frame, box_cut_left(line, line->height), paused ? ICON_PLAY : ICON_PAUSE,
                       WIDGET_PLAIN, "pause", paused ? "Play" : "Pause");
}

/* Such as 1:07.25. */
static void append_clock(char *text, size_t size, double seconds)
{
    const long long hundredths = llround(seconds * 100);
    text_append(text, size, "%lld:%02lld.%02lld", hundredths / 6000, hundredths / 100 % 60,
                hundredths % 100);
}

/* Room for a text that changes as the video plays, so that what is beside it keeps still. */
static float steady_width(char *widest)
{
    for (char *letter = widest; *letter; letter++) {
        *letter = *letter >= '0' && *letter <= '9' ? '0' : *letter;
    }
    return ceilf(ui_measure(UI_SMALL, widest, INFINITY).width) + GAP;
}

static void build_clock(const video_frame *timing, ui_box *line)
{
    char text[2][64] = {"", ""};
    for (int index = 0; index < 2; index++) {
        append_clock(text[index], sizeof *text, index ? timing->length : timing->seconds);
        text_append(text[index], sizeof *text, " / ");
        append_clock(text[index], sizeof *text, timing->length);
    }
    const float width = steady_width(text[1]) + MARGIN;
    if (line->width > width + LEAST_SLIDER_WIDTH) {
        ui_text(box_cut_right(line, width), UI_SMALL, COLOUR_QUIET, 0, text[0]);
    }
}

/* A number can be typed, since a long video has more frames than the slider has pixels. */
static void build_number(workbench *bench, ui_box *line)
{
    const frame_supply frames = workbench_frames(bench);
    char text[32];
    snprintf(text, sizeof text, "of %d", workbench_page_count(bench));
    const float width = ceilf(ui_measure(UI_SMALL, text, INFINITY).width) + MARGIN;
    ui_text(box_cut_right(line, width), UI_SMALL, COLOUR_QUIET, 0, text);
    box_cut_right(line, GAP);
    snprintf(text, sizeof text, "%d", workbench_page_count(bench));
    const ui_box field = box_cut_right(line, steady_width(text) + FIELD_PADDING);
    snprintf(text, sizeof text, "%d", playback_page(&bench->playback, frames));
    char *end = NULL;
    if (ui_field("page number", field, text, sizeof text)) {
        const long page = strtol(text, &end, 10);
        if (end > text && !*end) {
            bench->playback.paused = true;
            playback_seek(&bench->playback, frames, (double)page);
        } else {
            messages_notice(&bench->notices, NOTICE_HINT, "give a number from 1 to %d",
                            workbench_page_count(bench));
        }
    }
}

static void build_slider(workbench *bench, ui_box box)
{
    const frame_supply frames = workbench_frames(bench);
    const int steps = workbench_page_count(bench) - 1;
    double share = (playback_page(&bench->playback, frames) - 1.0) / steps;
    bench->playback.held = widget_slider("page", box, &share, true);
    if (bench->playback.held) {
        playback_seek(&bench->playback, frames, 1 + round(share * steps));
    }
}

void panel_timeline_build(panel_frame *frame, ui_box box)
{
    workbench *bench = frame->bench;
    ui_begin("pages", box, UI_FIXED, COLOUR_PANEL);
    ui_box line = box_centred(box, box.width - 2 * MARGIN, CONTROL_HEIGHT);
    build_buttons(frame, &line);
    widget_button(frame, box_cut_right(&line, LOOP_WIDTH), "Loop",
                  widget_on_if(bench->playback.loops), "loop", "Start again at the end");
    build_number(bench, &line);
    if (bench->source->is_video) {
        build_clock(&bench->source->timing, &line);
    }
    build_slider(bench, box_inset(line, GAP, 0));
    ui_end(0);
}
