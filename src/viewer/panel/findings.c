#include "viewer/panel/findings.h"

#include "viewer/model/text.h"

#include <math.h>
#include <stdio.h>

enum {
    LEVELS = 256,
    TITLE_HEIGHT = 28,
    PLOT_HEIGHT = 60,
    LINE_HEIGHT = 18,
    HISTOGRAM_HEIGHT = TITLE_HEIGHT + PLOT_HEIGHT + LINE_HEIGHT + 8,
    VALUE_WIDTH = 34,
    SWATCH_SIDE = 12
};

static const uint32_t channel_colours[] = {COLOUR_RED, COLOUR_GREEN, COLOUR_BLUE, COLOUR_QUIET};

static ui_box begin_section(const char *title, ui_box *box)
{
    ui_begin(title, *box, UI_FIXED, COLOUR_PANEL);
    ui_fill((ui_box){box->x, box->y, box->width, 1}, COLOUR_RULE, 0);
    *box = box_inset(*box, MARGIN, 0);
    ui_box line = box_cut_top(box, TITLE_HEIGHT);
    box_cut_left(&line, ui_text(line, UI_STRONG, COLOUR_TEXT, 0, title) + 10);
    return line;
}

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

static void build_clipped(ui_box line, uint32_t count, double pixels, const char *level,
                          float align)
{
    double percent = 100 * count / pixels;
    char text[64];
    snprintf(text, sizeof text, "%s%.1f%% at %s", count > 0 && percent < 0.1 ? "< " : "",
             count > 0 ? fmax(percent, 0.1) : 0, level);
    ui_text(line, UI_SMALL, percent >= 1 ? COLOUR_WARNING : COLOUR_QUIET, align, text);
}

static void build_histogram(const panel_frame *frame, ui_box box)
{
    const inspection_findings *found = frame->status->output->findings;
    char subject[96] = "";
    title_append_viewed_stage(frame->bench, subject, sizeof subject);
    ui_text(begin_section("Histogram", &box), UI_SMALL, COLOUR_QUIET, 0, subject);
    ui_box plot = box_cut_top(&box, PLOT_HEIGHT);
    ui_fill(plot, COLOUR_WELL, ROUNDING);
    if (found->pixel_count > 0) {
        plot_histogram(&found->histogram, box_inset(plot, 5, 4), found->current);
        ui_text(box, UI_SMALL, COLOUR_FAINT, 0.5F, "clipped");
        build_clipped(box, found->histogram.clipped_low, found->pixel_count, "0", 0);
        build_clipped(box, found->histogram.clipped_high, found->pixel_count, "255", 1);
    }
    ui_end(0);
}

/* Row 0 is the source, and row N the output of stage N. */
static void build_value_row(const panel_frame *frame, int row, ui_box line)
{
    const inspection_findings *found = frame->status->output->findings;
    const fsc_chain *chain = workbench_chain(frame->bench);
    const fsc_filter *filter = fsc_chain_filter(chain, row - 1);
    bool off = filter && !fsc_chain_enabled(chain, row - 1);
    bool known = found->has_values && !off && (row == 0 || found->filters[row - 1] == filter);
    const uint8_t *value = found->values[row];
    char text[64] = "original";
    if (filter) {
        snprintf(text, sizeof text, "%d  %s", row, filter->name);
    }

    ui_box swatch = box_centred(box_cut_left(&line, SWATCH_SIDE), SWATCH_SIDE, SWATCH_SIDE);
    if (known) {
        ui_fill(swatch, (uint32_t)value[0] << 24 | value[1] << 16 | value[2] << 8 | 0xff, 3);
    }
    ui_outline(swatch, COLOUR_HOVER, 3);
    box_cut_left(&line, 8);
    ui_box numbers = box_cut_right(&line, 4 * VALUE_WIDTH);
    uint32_t colour = row == workbench_viewed_count(frame->bench) ? COLOUR_TEXT : COLOUR_QUIET;
    ui_text(line, UI_SMALL, off ? COLOUR_FAINT : colour, 0, text);
    if (off) {
        ui_text(numbers, UI_SMALL, COLOUR_FAINT, 1, "off");
    }
    for (int channel = 0; channel < 4 && known; channel++) {
        snprintf(text, sizeof text, "%d", value[channel]);
        ui_text(box_cut_left(&numbers, VALUE_WIDTH), UI_SMALL,
                found->current ? colour : COLOUR_FAINT, 1, text);
    }
}

static void build_pixel(const panel_frame *frame, ui_box box, int rows)
{
    const inspection_findings *found = frame->status->output->findings;
    ui_box heading = box_cut_top(&box, TITLE_HEIGHT);
    ui_box line = begin_section("Pixel", &heading);
    ui_box letters = box_cut_right(&line, 4 * VALUE_WIDTH);
    char text[64] = "point at the image";
    if (found->has_values) {
        snprintf(text, sizeof text, "x %d   y %d", found->x, found->y);
    }
    ui_text(line, UI_SMALL, found->has_values ? COLOUR_TEXT : COLOUR_FAINT, 0, text);
    for (int channel = 0; channel < 4; channel++) {
        ui_text(box_cut_left(&letters, VALUE_WIDTH), UI_SMALL, channel_colours[channel], 1,
                (char[]){"RGBA"[channel], '\0'});
    }
    ui_end(0);

    ui_box column = box_inset(box, MARGIN, 0);
    column.y -= ui_begin("values", box, UI_SCROLLING, COLOUR_PANEL);
    for (int row = 0; row < rows; row++) {
        build_value_row(frame, row, box_cut_top(&column, LINE_HEIGHT));
    }
    ui_end((float)rows * LINE_HEIGHT);
}

void panel_findings_build(panel_frame *frame, ui_box *side)
{
    int rows = fsc_chain_length(workbench_chain(frame->bench)) + 1;
    float shown_rows = fminf((float)rows, floorf(side->height * 0.24F / LINE_HEIGHT));
    bool room_for_both = side->height > 4 * HISTOGRAM_HEIGHT;
    build_pixel(frame, box_cut_bottom(side, TITLE_HEIGHT + shown_rows * LINE_HEIGHT + 8), rows);
    if (room_for_both) {
        build_histogram(frame, box_cut_bottom(side, HISTOGRAM_HEIGHT));
    }
}
