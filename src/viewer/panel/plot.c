#include "viewer/panel/plot.h"

#include "viewer/common/text.h"

#include <math.h>

enum { AXIS_WIDTH = 58, AXIS_GAP = 6, MARK_SIDE = 11, KEY_WIDTH = 14, MOST_POINTS = 256 };

static const uint32_t side_colours[SIDE_COUNT] = {COLOUR_QUIET, COLOUR_ACCENT};

/* A line that is drawn in pieces, as its points come. */
typedef struct trace {
    float points[MOST_POINTS][2];
    int count;
    uint32_t colour;
} trace;

static void end_trace(trace *line)
{
    if (line->count == 1) {
        ui_fill((ui_box){line->points[0][0] - 1, line->points[0][1] - 1, 2, 2}, line->colour, 0);
    } else if (line->count > 1) {
        ui_stroke(&line->points[0][0], line->count, line->colour, 1.5F);
    }
    line->count = 0;
}

static void extend_trace(trace *line, float x, float y)
{
    for (int times = line->count == MOST_POINTS - 1 ? 2 : 1; times > 0; times--) {
        line->points[line->count][0] = x;
        line->points[line->count++][1] = y;
        if (times == 2) { /* the next piece starts where this one ends */
            end_trace(line);
        }
    }
}

/* The least and greatest finite value of some samples. Black is above white if there is none. */
static fsc_range extremes_of(const profile_sample *samples, int count, display_side side)
{
    fsc_range extremes = {INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        const float value = samples[i].values[side];
        if (isfinite(value)) {
            extremes = (fsc_range){fminf(extremes.black, value), fmaxf(extremes.white, value)};
        }
    }
    return extremes;
}

/* Sides with the same units share one scale. Returns whether they do. */
static bool choose_scales(const panel_frame *frame, fsc_range scales[SIDE_COUNT])
{
    const line_profile *profile = &frame->status->profile;
    const value_summary *values = frame->bench->display.values;
    const bool shared = values_comparable(&values[SIDE_ORIGINAL], &values[SIDE_RESULT]);
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        const fsc_range own = extremes_of(profile->samples, profile->count, side);
        const fsc_range other = shared ? extremes_of(profile->samples, profile->count, !side) : own;
        scales[side] = (fsc_range){fminf(own.black, other.black), fmaxf(own.white, other.white)};
    }
    return shared;
}

static float height_of(ui_box plot, fsc_range scale, float value)
{
    const double share = range_span(scale) > 0 ? range_share_of(scale, value) : 0.5;
    return plot.y + plot.height * (float)(1 - share);
}

static float across_at(ui_box plot, int sample, int count)
{
    return plot.x + plot.width * (count > 1 ? (float)sample / (float)(count - 1) : 0.5F);
}

/* Where many samples share a column of the plot, it goes through their least and their greatest, so
 * that no spike is lost. */
static void draw_side(const line_profile *profile, display_side side, fsc_range scale, ui_box plot)
{
    trace line = {.colour = side_colours[side]};
    const int step = (int)ceilf((float)profile->count / fmaxf(plot.width, 1));
    for (int i = 0; i < profile->count; i += step) {
        const int count = i + step < profile->count ? step : profile->count - i;
        const profile_sample *samples = profile->samples + i;
        const fsc_range extremes = extremes_of(samples, count, side);
        if (extremes.black > extremes.white) {
            end_trace(&line);
            continue;
        }
        const bool rises = samples[0].values[side] < samples[count - 1].values[side];
        const float x = across_at(plot, i, profile->count);
        extend_trace(&line, x, height_of(plot, scale, rises ? extremes.black : extremes.white));
        if (extremes.black < extremes.white) {
            extend_trace(&line, x + 0.5F,
                         height_of(plot, scale, rises ? extremes.white : extremes.black));
        }
    }
    end_trace(&line);
}

static void build_axis(ui_box box, fsc_range scale, uint32_t colour, float align)
{
    for (int top = 0; top < 2 && scale.black <= scale.white; top++) {
        char text[32] = "";
        text_append_value(text, sizeof text, top ? scale.white : scale.black, 4);
        ui_text((top ? box_cut_top : box_cut_bottom)(&box, LINE_HEIGHT), UI_SMALL, colour, align,
                text);
    }
}

/* Names the two lines, and gives their values at `sample` if there is one. */
static void build_key(panel_frame *frame, ui_box line, const profile_sample *sample)
{
    const workbench *bench = frame->bench;
    const line_profile *profile = &frame->status->profile;
    line = box_centred(line, line.width, CONTROL_HEIGHT - 6);
    widget_icon_button(frame, box_cut_right(&line, line.height), ICON_CROSS, WIDGET_PLAIN, "line",
                       "Close");
    for (int side = SIDE_RESULT; side >= SIDE_ORIGINAL; side--) {
        char text[96] = "";
        if (side == SIDE_RESULT) {
            text_append(text, sizeof text, "result");
        } else {
            workbench_append_frame_name(bench, bench->reference, text, sizeof text);
        }
        if (sample) {
            text_append(text, sizeof text, "  ");
            text_append_value(text, sizeof text, sample->values[side], 5);
        }
        box_cut_right(&line, MARGIN);
        box_cut_right(&line, ui_text(line, UI_SMALL, side_colours[side], 1, text) + AXIS_GAP);
        ui_fill(box_centred(box_cut_right(&line, KEY_WIDTH), KEY_WIDTH, 2), side_colours[side], 0);
    }
    char text[96] = "";
    if (sample) {
        text_append(text, sizeof text, "x %d   y %d", (int)sample->position.x,
                    (int)sample->position.y);
    } else if (profile->count > 0) {
        text_append(
            text, sizeof text, "%.1f pixels" DOT "%s",
            hypot(profile->ends[1].x - profile->ends[0].x, profile->ends[1].y - profile->ends[0].y),
            profile->channel != CHANNEL_ALL    ? display_channel_name(profile->channel)
            : display_is_grey(&bench->display) ? "value"
                                               : "luma");
    }
    ui_text(line, UI_SMALL, COLOUR_TEXT, 0, text);
}

const profile_sample *panel_plot_build(panel_frame *frame, ui_box box)
{
    const line_profile *profile = &frame->status->profile;
    const ui_box title = widget_begin_section("Line", &box);
    fsc_range scales[SIDE_COUNT];
    const bool shared = choose_scales(frame, scales);
    box_cut_bottom(&box, AXIS_GAP);
    build_axis(box_cut_left(&box, AXIS_WIDTH - AXIS_GAP), scales[SIDE_ORIGINAL], COLOUR_QUIET, 1);
    box_cut_left(&box, AXIS_GAP);
    if (!shared) {
        build_axis(box_cut_right(&box, AXIS_WIDTH - AXIS_GAP), scales[SIDE_RESULT], COLOUR_ACCENT,
                   0);
        box_cut_right(&box, AXIS_GAP);
    }
    ui_fill(box, COLOUR_WELL, ROUNDING);
    const ui_box plot = box_inset(box, AXIS_GAP, LINE_HEIGHT / 2.0F);
    const ui_touch touch = ui_area("plot", box);
    const profile_sample *pointed = NULL;
    if (profile->count == 0) {
        ui_text(box, UI_SMALL, COLOUR_QUIET, 0.5F, "Drag a line on the image");
    } else if (touch.hovered) {
        const float share = fminf(fmaxf((touch.x - plot.x) / plot.width, 0), 1);
        const int index = (int)lroundf(share * (float)(profile->count - 1));
        pointed = &profile->samples[index];
        ui_fill((ui_box){across_at(plot, index, profile->count), box.y, 1, box.height},
                COLOUR_FAINT, 0);
    }
    for (display_side side = 0; side < SIDE_COUNT; side++) {
        draw_side(profile, side, scales[side], plot);
    }
    build_key(frame, title, pointed);
    ui_end(0);
    return pointed;
}

void panel_plot_build_mark(const panel_frame *frame, const profile_sample *sample)
{
    const ui_box mark =
        box_centred(widget_place_on_image(frame, sample->position), MARK_SIDE, MARK_SIDE);
    ui_fill(box_inset(mark, -1, -1), COLOUR_TEXT, MARK_SIDE);
    ui_fill(mark, COLOUR_ACCENT_FILL, MARK_SIDE);
}
