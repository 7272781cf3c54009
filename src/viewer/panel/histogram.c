#include "viewer/panel/histogram.h"

#include "viewer/common/text.h"

#include <math.h>
#include <stdio.h>

enum {
    LEVELS = 256,
    PLOT_HEIGHT = 60,
    ROW_HEIGHT = 22,
    GAP = 4,
    HISTOGRAM_HEIGHT = SECTION_TITLE_HEIGHT + ROW_HEIGHT + GAP + PLOT_HEIGHT + LINE_HEIGHT + 8,
    FIELD_WIDTH = 78,
    HANDLE_WIDTH = 7,
    HANDLE_HEIGHT = 14
};

/* Scaled to the tallest count between the ends, where clipping piles pixels up. */
static double tallest_count(const uint32_t *const channels[], int count)
{
    double inner = 0;
    double ends = 1;
    for (int channel = 0; channel < count; channel++) {
        ends = fmax(ends, fmax(channels[channel][0], channels[channel][LEVELS - 1]));
        for (int level = 1; level < LEVELS - 1; level++) {
            inner = fmax(inner, channels[channel][level]);
        }
    }
    return inner > 0 ? inner : ends;
}

static float bar_height(ui_box plot, uint32_t count, double tallest)
{
    return (float)fmin(sqrt(count / tallest), 1) * plot.height;
}

/* Where the channels' bars overlap their colours add, as light does, up to grey. */
static void plot_level(ui_box column, const float heights[3], bool current)
{
    static const uint32_t mixtures[] = {0,          0xd9605aff, 0x56b873ff, 0xc2b45cff,
                                        0x5589deff, 0xb873c4ff, 0x5cb5c2ff, COLOUR_QUIET};
    for (float bottom = 0;;) {
        unsigned channels = 0;
        float top = column.height;
        for (int channel = 0; channel < 3; channel++) {
            if (heights[channel] > bottom) {
                channels |= 1U << channel;
                top = fminf(top, heights[channel]);
            }
        }
        if (!channels) {
            return;
        }
        ui_box bar = {column.x, column.y + column.height - top, column.width, top - bottom};
        ui_fill(bar, mixtures[channels] & (current ? 0xffffffff : 0xffffff70), 0);
        bottom = top;
    }
}

static void plot_histogram(const fsc_histogram *counts, ui_box plot, bool current)
{
    const uint32_t *const channels[] = {counts->red, counts->green, counts->blue};
    double tallest = tallest_count(channels, 3);
    float step = plot.width / LEVELS;
    for (int level = 0; level < LEVELS; level++) {
        float heights[3];
        for (int channel = 0; channel < 3; channel++) {
            heights[channel] = bar_height(plot, channels[channel][level], tallest);
        }
        bool end = level == 0 || level == LEVELS - 1;
        ui_box column = {plot.x + (float)level * step, plot.y, step, plot.height};
        plot_level(box_inset(column, end ? -1 : 0, 0), heights, current);
    }
}

static void hold_range(workbench *bench, double black, double white)
{
    fsc_error error;
    if (display_hold(&bench->display, workbench_adjusted_side(bench), black, white, &error) !=
        FSC_OK) {
        messages_notice(&bench->notices, NOTICE_HINT, "%s", error.message);
    }
}

/* The first bar is centred on the axis's start, and the last on its end. */
static float position_of(ui_box plot, fsc_range axis, double value)
{
    const double share = fmin(fmax(range_share_of(axis, value), 0), 1);
    return plot.x + plot.width * (float)(share * (LEVELS - 1) + 0.5) / LEVELS;
}

static double value_at(ui_box plot, fsc_range axis, float x)
{
    const double share = ((x - plot.x) / plot.width * LEVELS - 0.5) / (LEVELS - 1);
    return range_value_at(axis, fmin(fmax(share, 0), 1));
}

static void draw_handle(ui_box well, float x, ui_touch touch)
{
    const uint32_t colour = touch.hovered || touch.held ? COLOUR_TEXT : COLOUR_ACCENT;
    ui_fill((ui_box){x - 0.5F, well.y, 1, well.height}, colour & 0xffffff90, 0);
    ui_fill((ui_box){x - HANDLE_WIDTH / 2.0F, well.y, HANDLE_WIDTH, HANDLE_HEIGHT}, colour, 2);
}

/* A press takes the nearer end of the range, which stops short of the other. */
static void build_handles(workbench *bench, ui_box well, ui_box plot, fsc_range axis)
{
    const display_side side = workbench_adjusted_side(bench);
    const fsc_range range = display_range(&bench->display, side);
    const float low = position_of(plot, axis, range.black);
    const float high = position_of(plot, axis, range.white);
    ui_box right = well;
    const ui_touch black = ui_area("black", box_cut_left(&right, (low + high) / 2 - well.x));
    const ui_touch white = ui_area("white", right);
    ui_fill((ui_box){well.x, well.y, low - well.x, well.height},
            range.black > axis.black ? COLOUR_OUTSIDE : 0, 0);
    ui_fill((ui_box){high, well.y, well.x + well.width - high, well.height},
            range.white < axis.white ? COLOUR_OUTSIDE : 0, 0);
    draw_handle(well, low, black);
    draw_handle(well, high, white);
    if (!black.held && !white.held) {
        return;
    }
    double value = value_at(plot, axis, black.x);
    double gap = range_span(axis) / LEVELS;
    if (values_sample(&bench->display.values[side]) != FSC_SAMPLE_F32) {
        value = round(value);
        gap = ceil(gap);
    }
    hold_range(bench, black.held ? fmin(value, range.white - gap) : range.black,
               white.held ? fmax(value, range.black + gap) : range.white);
}

static void build_end_field(workbench *bench, ui_box box, bool is_white)
{
    const fsc_range range = display_range(&bench->display, workbench_adjusted_side(bench));
    char text[64] = "";
    text_append_value(text, sizeof text, is_white ? range.white : range.black, 5);
    if (!ui_field(is_white ? "white value" : "black value", box, text, sizeof text)) {
        return;
    }
    double value = 0;
    fsc_error error;
    if (text_read_number(text, &value, &error) == FSC_OK) {
        hold_range(bench, is_white ? range.black : value, is_white ? value : range.white);
    } else {
        messages_notice(&bench->notices, NOTICE_HINT, "%s", error.message);
    }
}

static void build_range_row(panel_frame *frame, ui_box line)
{
    static const struct {
        const char *label;
        range_mode mode;
        const char *command;
        const char *tip;
    } buttons[] = {
        {"Auto", RANGE_AUTOMATIC, "auto-range", "A display range that shows the subject"},
        {"Stretch", RANGE_EXTREMES, "stretch-range", "From the least value to the greatest"},
        {"Reset", RANGE_NOMINAL, "reset-range", "The nominal range"},
    };
    const int count = sizeof buttons / sizeof *buttons;
    build_end_field(frame->bench, box_cut_left(&line, FIELD_WIDTH), false);
    build_end_field(frame->bench, box_cut_right(&line, FIELD_WIDTH), true);
    line = box_inset(line, GAP / 2.0F, 0);
    const float width = line.width / (float)count;
    for (int i = 0; i < count; i++) {
        widget_button(frame, box_inset(box_cut_left(&line, width), 1, 0), buttons[i].label,
                      widget_on_if(frame->bench->display.mode == buttons[i].mode),
                      buttons[i].command, buttons[i].tip);
    }
}

static void build_title_row(panel_frame *frame, ui_box line)
{
    const workbench *bench = frame->bench;
    const image_display *display = &bench->display;
    const display_channel channel = display_shown_channel(display);
    line = box_centred(line, line.width, ROW_HEIGHT - 2);
    widget_button(frame, box_cut_right(&line, 68),
                  display->map == MAP_NONE ? "Colour" : colour_map_name(display->map),
                  widget_on_if(display->map != MAP_NONE), "next-colour-map", "False colour");
    box_cut_right(&line, GAP);
    if (!display_is_grey(display)) {
        widget_button(frame, box_cut_right(&line, 46),
                      channel == CHANNEL_ALL ? "RGB" : display_channel_name(channel),
                      widget_on_if(channel != CHANNEL_ALL), "next-channel", "A single channel");
        box_cut_right(&line, GAP);
    }
    const bool original = workbench_adjusted_side(bench) == SIDE_ORIGINAL;
    char subject[96] = "";
    if (original || workbench_stage_tool(bench)) {
        workbench_append_frame_name(bench,
                                    workbench_shown_frame(bench, workbench_adjusted_side(bench)),
                                    subject, sizeof subject);
    } else {
        title_append_viewed_stage(bench, subject, sizeof subject);
    }
    widget_button(frame, line, subject[0] ? subject : "result", widget_on_if(original),
                  "adjust-original", "The result's histogram and range, or the original's");
}

/* `words` say how the counted pixels lie to the axis's end, `value`. */
static void build_end_share(ui_box line, double share, const char *words, double value, bool warn,
                            float align)
{
    const double percent = 100 * share;
    char text[64] = "";
    text_append(text, sizeof text, "%s%.1f%% %s ", share > 0 && percent < 0.1 ? "< " : "",
                share > 0 ? fmax(percent, 0.1) : 0, words);
    text_append_value(text, sizeof text, value, 4);
    ui_text(line, UI_SMALL, warn && percent >= 1 ? COLOUR_WARNING : COLOUR_QUIET, align, text);
}

/* Only integers are clipped, and only at the ends of their own range. */
static void build_ends(ui_box line, const side_histogram *histogram, const value_summary *values)
{
    const fsc_range axis = histogram->axis;
    const fsc_range limits = fsc_format_range(values->format, NULL);
    const bool integers = values_sample(values) != FSC_SAMPLE_F32;
    const bool clips_low = integers && axis.black == limits.black;
    const bool clips_high = integers && axis.white == limits.white;
    if (clips_low && clips_high) {
        ui_text(line, UI_SMALL, COLOUR_FAINT, 0.5F, "clipped");
    }
    build_end_share(line, histogram->counts.clipped_low / histogram->pixel_count,
                    clips_low ? "at" : "up to", axis.black, clips_low, 0);
    build_end_share(line, histogram->counts.clipped_high / histogram->pixel_count,
                    clips_high ? "at" : "from", axis.white, clips_high, 1);
}

void panel_histogram_build(panel_frame *frame, ui_box *side)
{
    const inspection_findings *found = frame->status->output->findings;
    const display_side subject = workbench_adjusted_side(frame->bench);
    const side_histogram *histogram = &found->histograms[subject];
    ui_box box = box_cut_bottom(side, HISTOGRAM_HEIGHT);
    build_title_row(frame, widget_begin_section("Histogram", &box));
    build_range_row(frame, box_cut_top(&box, ROW_HEIGHT));
    box_cut_top(&box, GAP);
    const ui_box well = box_cut_top(&box, PLOT_HEIGHT);
    ui_fill(well, COLOUR_WELL, ROUNDING);
    if (histogram->pixel_count > 0) {
        const ui_box plot = box_inset(well, 5, 4);
        plot_histogram(&histogram->counts, plot, found->current);
        build_handles(frame->bench, well, plot, histogram->axis);
        build_ends(box, histogram, &frame->bench->display.values[subject]);
    }
    ui_end(0);
}
