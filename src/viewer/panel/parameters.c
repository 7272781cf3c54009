#include "viewer/panel/parameters.h"

#include "viewer/input/editing.h"
#include "viewer/model/text.h"

#include <math.h>
#include <stdio.h>

enum {
    ROW_HEIGHT = 26,
    LABEL_WIDTH = 84,
    NUMBER_WIDTH = 50,
    GAP = 8,
    MOST_SIDE_BY_SIDE = 4,
    MOST_GRID_SIDE = 7, /* a larger matrix is only text */
    MOST_SLIDER_RANGE = 10000,
    MATRIX_TEXT_SIZE = FSC_MAX_MATRIX_SIDE * FSC_MAX_MATRIX_SIDE * 24
};

typedef struct parameter_row {
    workbench *bench;
    fsc_chain *chain;
    int stage;
    int index;
    const fsc_parameter *parameter;
    double value;
} parameter_row;

static void note_edit(const parameter_row *row, fsc_status status, const fsc_error *error)
{
    workbench_select(row->bench, row->stage);
    row->bench->parameter = row->index;
    if (status == FSC_OK) {
        messages_dismiss_hint(&row->bench->notices);
    } else {
        messages_notice(&row->bench->notices, NOTICE_HINT, "%s", error->message);
    }
}

static void set_value(const parameter_row *row, double value)
{
    fsc_error error;
    note_edit(row, fsc_chain_set(row->chain, row->stage, row->parameter->name, value, &error),
              &error);
}

static void set_text(const parameter_row *row, const char *text)
{
    fsc_error error;
    note_edit(row, fsc_chain_set_text(row->chain, row->stage, row->parameter->name, text, &error),
              &error);
}

/* A long range whose default lies near its start, as a radius's does, gets more room there. */
static double slider_power(const fsc_parameter *parameter)
{
    double range = parameter->maximum - parameter->minimum;
    bool long_range = range / parameter->step > 30;
    return long_range && parameter->initial - parameter->minimum < range / 4 ? 2 : 1;
}

static void build_number(const parameter_row *row, ui_box box)
{
    const fsc_parameter *parameter = row->parameter;
    double range = parameter->maximum - parameter->minimum;
    char text[64];
    snprintf(text, sizeof text, "%.10g", row->value);
    ui_box field = range > MOST_SLIDER_RANGE ? box : box_cut_right(&box, NUMBER_WIDTH);
    if (range <= MOST_SLIDER_RANGE) {
        box_cut_right(&box, GAP);
        double power = slider_power(parameter);
        double share = pow((row->value - parameter->minimum) / range, 1 / power);
        if (widget_slider("slider", box, &share, fsc_chain_enabled(row->chain, row->stage))) {
            double value = parameter->minimum + pow(share, power) * range;
            double grain = parameter->type == FSC_PARAMETER_REAL ? parameter->step / 5 : 1;
            set_value(row, editing_round_to_range(parameter, round(value / grain) * grain));
        }
    }
    if (ui_field("number", field, text, sizeof text)) {
        set_text(row, text);
    }
}

static void build_choice_menu(const parameter_row *row, ui_box box)
{
    const char *const *choices = row->parameter->choices;
    if (!widget_menu("choices", box, UI_BODY, choices[(int)row->value])) {
        return;
    }
    for (int i = 0; choices[i]; i++) {
        ui_push(i);
        if (ui_menu_item(choices[i], i == (int)row->value)) {
            set_value(row, i);
        }
        ui_pop();
    }
    ui_menu_end();
}

/* A few choices stand side by side, and more go in a menu. */
static void build_choice(const parameter_row *row, ui_box box)
{
    const char *const *choices = row->parameter->choices;
    int count = (int)row->parameter->maximum + 1;
    if (count > MOST_SIDE_BY_SIDE) {
        build_choice_menu(row, box);
        return;
    }
    float width = box.width / (float)count;
    ui_fill(box, COLOUR_WELL, ROUNDING);
    for (int i = 0; i < count; i++) {
        ui_box part = box_cut_left(&box, width);
        ui_touch touch = ui_area(choices[i], part);
        bool chosen = i == (int)row->value;
        if (chosen) {
            ui_fill(box_inset(part, 2, 2), COLOUR_HOVER, ROUNDING - 2);
        }
        ui_text(part, UI_SMALL, chosen || touch.hovered ? COLOUR_TEXT : COLOUR_QUIET, 0.5F,
                choices[i]);
        if (touch.clicked) {
            set_value(row, i);
        }
    }
}

static int grid_rows(const fsc_matrix *matrix)
{
    bool fits = matrix && matrix->rows <= MOST_GRID_SIDE && matrix->columns <= MOST_GRID_SIDE;
    return fits && matrix->rows * matrix->columns > 1 ? matrix->rows : 0;
}

/* Writes the matrix as a spec does, with `replacement` for the number at `replaced`. */
static void format_matrix(const fsc_matrix *matrix, int replaced, const char *replacement,
                          char text[MATRIX_TEXT_SIZE])
{
    text[0] = '\0';
    for (int i = 0; i < matrix->rows * matrix->columns; i++) {
        const char *separator = i % matrix->columns ? " " : " / ";
        text_append(text, MATRIX_TEXT_SIZE, "%s", i > 0 ? separator : "");
        if (i == replaced) {
            text_append(text, MATRIX_TEXT_SIZE, "%s", replacement);
        } else {
            text_append(text, MATRIX_TEXT_SIZE, "%.15g", matrix->values[i]);
        }
    }
}

static void build_matrix(const parameter_row *row, ui_box line, ui_box *below)
{
    fsc_matrix matrix = *fsc_chain_get_matrix(row->chain, row->stage, row->parameter->name);
    char text[MATRIX_TEXT_SIZE];
    format_matrix(&matrix, -1, NULL, text);
    if (ui_field("matrix", line, text, sizeof text)) {
        set_text(row, text);
    }
    ui_box cells = {0};
    for (int i = 0; i < grid_rows(&matrix) * matrix.columns; i++) {
        if (i % matrix.columns == 0) {
            cells = box_cut_top(below, ROW_HEIGHT);
            box_cut_left(&cells, matrix.columns > 5 ? 0 : LABEL_WIDTH);
            cells = box_inset(cells, -1, 2);
        }
        char number[32];
        snprintf(number, sizeof number, "%g", matrix.values[i]);
        ui_box cell =
            box_cut_left(&cells, cells.width / (float)(matrix.columns - i % matrix.columns));
        ui_push(i);
        if (ui_field("cell", box_inset(cell, 1, 0), number, sizeof number)) {
            format_matrix(&matrix, i, number, text);
            set_text(row, text);
        }
        ui_pop();
    }
}

static void build_label(const parameter_row *row, ui_box box)
{
    const fsc_parameter *parameter = row->parameter;
    ui_touch touch = ui_area("label", box);
    bool selected = row->bench->stage == row->stage && row->bench->parameter == row->index;
    ui_text(box, UI_SMALL, selected ? COLOUR_ACCENT : COLOUR_QUIET, 0, parameter->name);
    if (touch.clicked) {
        note_edit(row, FSC_OK, NULL);
    }
    if (!touch.hovered) {
        return;
    }
    char tip[512] = "";
    text_append(tip, sizeof tip, "%s", parameter->help);
    if (parameter->type == FSC_PARAMETER_INTEGER || parameter->type == FSC_PARAMETER_REAL) {
        text_append(tip, sizeof tip, "\n%g to %g; %g at first", parameter->minimum,
                    parameter->maximum, parameter->initial);
    } else if (parameter->type == FSC_PARAMETER_MATRIX) {
        text_append(tip, sizeof tip, "\nType rows with / between them: 1 2 1 / 2 4 2 / 1 2 1");
    }
    ui_tooltip(tip);
}

float panel_parameters_height(const fsc_chain *chain, int stage)
{
    const fsc_filter *filter = fsc_chain_filter(chain, stage);
    int rows = filter->parameter_count;
    for (int i = 0; i < filter->parameter_count; i++) {
        rows +=
            grid_rows(fsc_chain_get_matrix(chain, stage, fsc_filter_parameter(filter, i)->name));
    }
    return (float)rows * ROW_HEIGHT;
}

void panel_parameters_build(panel_frame *frame, int stage, ui_box box)
{
    parameter_row row = {
        .bench = frame->bench, .chain = workbench_chain(frame->bench), .stage = stage};
    const fsc_filter *filter = fsc_chain_filter(row.chain, stage);
    for (; row.index < filter->parameter_count; row.index++) {
        row.parameter = fsc_filter_parameter(filter, row.index);
        row.value = fsc_chain_get(row.chain, stage, row.parameter->name);
        ui_box line = box_inset(box_cut_top(&box, ROW_HEIGHT), 0, 2);
        ui_push(row.index);
        build_label(&row, box_cut_left(&line, LABEL_WIDTH));
        if (row.parameter->type == FSC_PARAMETER_MATRIX) {
            build_matrix(&row, line, &box);
        } else if (row.parameter->type == FSC_PARAMETER_CHOICE) {
            build_choice(&row, line);
        } else if (row.parameter->type != FSC_PARAMETER_BOOLEAN) {
            build_number(&row, line);
        } else if (widget_checkbox("switch", box_cut_left(&line, line.height), row.value != 0)) {
            set_value(&row, row.value == 0);
        }
        ui_pop();
    }
}
