#include "viewer/panel/pixel.h"

#include "viewer/common/text.h"

#include <math.h>
#include <stdio.h>

enum { SWATCH_SIDE = 12, GREY_WIDTH = 110, DEEP_WIDTH = 216, FLOAT_FIGURES = 9 };

/* One for a grey picture. Deep colour leaves out an alpha that is always full, to make room. */
typedef struct value_columns {
    int count;
    float width; /* of each */
} value_columns;

/* The source, each stage's output, and then any input that the result is compared with. */
static int count_rows(const workbench *bench)
{
    return fsc_chain_length(workbench_chain(bench)) + 1 + frames_is_input(bench->reference);
}

static int frame_in_row(const workbench *bench, int row)
{
    return row <= fsc_chain_length(workbench_chain(bench)) ? row : bench->reference;
}

/* The frame that the pointer is on. */
static int frame_on_show(const workbench *bench)
{
    return bench->drawn_frames[SIDE_RESULT] == FRAME_NONE ? FRAME_SOURCE
                                                          : bench->drawn_frames[SIDE_RESULT];
}

static value_columns choose_columns(const panel_frame *frame)
{
    const inspection_findings *found = frame->status->output->findings;
    bool grey = true;
    bool opaque = true;
    fsc_sample deepest = FSC_SAMPLE_U8;
    for (int row = 0; row < count_rows(frame->bench); row++) {
        const value_summary *values = &found->frames[frame_in_row(frame->bench, row)];
        if (row == 0 || values->geometry.width > 0) {
            grey = grey && values_are_grey(values);
            opaque = opaque && values->opaque;
            deepest = values_sample(values) > deepest ? values_sample(values) : deepest;
        }
    }
    if (grey) {
        return (value_columns){1, GREY_WIDTH};
    }
    if (deepest != FSC_SAMPLE_F32) {
        return (value_columns){4, deepest == FSC_SAMPLE_U8 ? 34 : 46};
    }
    const int count = opaque ? 3 : 4;
    return (value_columns){count, DEEP_WIDTH / (float)count};
}

/* The pixel's colour as the window shows it, or would with no false colour. */
static uint32_t swatch_colour(const panel_frame *frame, int row)
{
    const image_display *display = &frame->bench->display;
    const inspection_findings *found = frame->status->output->findings;
    const value_summary *values = &found->frames[row];
    const display_side side = (row < frame_on_show(frame->bench) || frames_is_input(row)) &&
                                      values_comparable(values, &display->values[SIDE_ORIGINAL])
                                  ? SIDE_ORIGINAL
                                  : SIDE_RESULT;
    const fsc_range range = values_comparable(values, &display->values[side])
                                ? display_range(display, side)
                                : values->units.range;
    uint8_t colour[4] = {0, 0, 0, UINT8_MAX};
    for (int channel = 0; channel < 3; channel++) {
        const double value = found->pixels[row].value[channel];
        colour[channel] =
            (uint8_t)lround(UINT8_MAX * display_brightness(range, values->units.linear, value));
    }
    return widget_colour(colour);
}

/* Gives as many figures as fit, and all of them in a tooltip if that is fewer. */
static void build_value(ui_box box, const value_summary *values, float value, uint32_t colour)
{
    char text[48] = "";
    for (int figures = FLOAT_FIGURES; figures > 0; figures--) {
        text[0] = '\0';
        text_append_value(text, sizeof text, value, figures);
        if (ui_measure(UI_SMALL, text, 0).width <= box.width - 10) {
            break;
        }
    }
    const bool no_data = values->units.has_no_data && value == values->units.no_data;
    ui_text(box, UI_SMALL, colour, 1, no_data ? "no data" : text);
    if (values_sample(values) == FSC_SAMPLE_F32 && ui_area("value", box).hovered) {
        text[0] = '\0';
        text_append_value(text, sizeof text, value, FLOAT_FIGURES);
        ui_tooltip(text);
    }
}

/* `row` is the number of a frame. */
static void build_row(const panel_frame *frame, int row, value_columns columns, ui_box line)
{
    const inspection_findings *found = frame->status->output->findings;
    const fsc_chain *chain = workbench_chain(frame->bench);
    const fsc_filter *filter = fsc_chain_filter(chain, row - 1);
    bool off = filter && !fsc_chain_enabled(chain, row - 1);
    const found_pixel *pixel = &found->pixels[row];
    const int shown = frame_on_show(frame->bench);
    bool looked = found->has_pixels && !off && (!filter || found->filters[row - 1] == filter);
    bool known = looked && pixel->inside;
    char text[64] = "";
    workbench_append_frame_name(frame->bench, row, text, sizeof text);

    ui_box swatch = box_centred(box_cut_left(&line, SWATCH_SIDE), SWATCH_SIDE, SWATCH_SIDE);
    if (known) {
        ui_fill(swatch, swatch_colour(frame, row), 3);
    }
    ui_outline(swatch, COLOUR_HOVER, 3);
    box_cut_left(&line, 8);
    ui_box numbers = box_cut_right(&line, (float)columns.count * columns.width);
    uint32_t colour = row == shown ? COLOUR_TEXT : COLOUR_QUIET;
    box_cut_left(&line, ui_text(line, UI_SMALL, off ? COLOUR_FAINT : colour, 0, text) + 8);
    if (off || (looked && !known)) {
        ui_text(numbers, UI_SMALL, COLOUR_FAINT, 1, off ? "off" : "outside");
    }
    if (known && (pixel->x != found->pixels[shown].x || pixel->y != found->pixels[shown].y)) {
        snprintf(text, sizeof text, "%d, %d", pixel->x, pixel->y);
        if (ui_measure(UI_SMALL, text, 0).width <= line.width) {
            ui_text(line, UI_SMALL, COLOUR_FAINT, 0, text);
        }
    }
    for (int channel = 0; channel < columns.count && known; channel++) {
        value_summary values = found->frames[row];
        values.units.has_no_data &= channel < 3;
        ui_push(4 * row + channel);
        build_value(box_cut_left(&numbers, columns.width), &values, pixel->value[channel],
                    found->current ? colour : COLOUR_FAINT);
        ui_pop();
    }
}

static void build_heading(const panel_frame *frame, value_columns columns, ui_box box)
{
    static const uint32_t colours[] = {COLOUR_RED, COLOUR_GREEN, COLOUR_BLUE, COLOUR_QUIET};
    const inspection_findings *found = frame->status->output->findings;
    ui_box line = widget_begin_section("Pixel", &box);
    char text[64] = "point at the image";
    const found_pixel *pixel = &found->pixels[frame_on_show(frame->bench)];
    const bool known = found->has_pixels && pixel->inside;
    if (known) {
        snprintf(text, sizeof text, "x %d   y %d", pixel->x, pixel->y);
    }
    const float taken =
        line.x + ui_text(line, UI_SMALL, known ? COLOUR_TEXT : COLOUR_FAINT, 0, text);
    ui_box letters = box_cut_right(&line, (float)columns.count * columns.width);
    for (int channel = 0; channel < columns.count && columns.count > 1; channel++) {
        const ui_box cell = box_cut_left(&letters, columns.width);
        if (cell.x + cell.width > taken + SWATCH_SIDE) {
            ui_text(cell, UI_SMALL, colours[channel], 1, (char[]){"RGBA"[channel], '\0'});
        }
    }
    ui_end(0);
}

void panel_pixel_build(const panel_frame *frame, ui_box *side)
{
    const int rows = count_rows(frame->bench);
    const float shown_rows = fminf((float)rows, floorf(side->height * 0.24F / LINE_HEIGHT));
    ui_box box = box_cut_bottom(side, SECTION_TITLE_HEIGHT + shown_rows * LINE_HEIGHT + 8);
    const value_columns columns = choose_columns(frame);
    build_heading(frame, columns, box_cut_top(&box, SECTION_TITLE_HEIGHT));
    ui_box column = box_inset(box, MARGIN, 0);
    column.y -= ui_begin("values", box, UI_SCROLLING, COLOUR_PANEL);
    for (int row = 0; row < rows; row++) {
        build_row(frame, frame_in_row(frame->bench, row), columns,
                  box_cut_top(&column, LINE_HEIGHT));
    }
    ui_end((float)rows * LINE_HEIGHT);
}
