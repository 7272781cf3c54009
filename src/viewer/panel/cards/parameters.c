#include "viewer/panel/cards/parameters.h"

#include "viewer/common/text.h"
#include "viewer/model/own_units.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    NUMBER_WIDTH = 50,
    OWN_UNITS_WIDTH = 78,
    LETTER_WIDTH = 7,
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
    shown_parameter shown;
    double value;
    fsc_parameter_use use;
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
    bool long_range = range / parameter->step > 30 && parameter->scale != FSC_SCALE_OWN_UNITS;
    return long_range && parameter->initial - parameter->minimum < range / 4 ? 2 : 1;
}

static void build_slider(const parameter_row *row, ui_box box)
{
    const shown_parameter *shown = &row->shown;
    double range = shown->slider_end - shown->slider_start;
    double power = slider_power(row->parameter);
    double share = (own_units_shown(shown, row->value) - shown->slider_start) / range;
    share = pow(fmin(fmax(share, 0), 1), 1 / power);
    if (widget_slider("slider", box, &share, fsc_chain_enabled(row->chain, row->stage))) {
        double value = shown->slider_start + pow(share, power) * range;
        set_value(row, own_units_stored(shown, round(value / shown->grain) * shown->grain));
    }
}

static void set_text_in_own_units(const parameter_row *row, const char *text)
{
    fsc_error error;
    double value = 0;
    fsc_status status = text_read_number(text, &value, &error);
    if (status == FSC_OK) {
        status = own_units_check(&row->shown, value, &error);
    }
    if (status == FSC_OK) {
        set_value(row, own_units_stored(&row->shown, value));
    } else {
        note_edit(row, status, &error);
    }
}

static void build_number(const parameter_row *row, ui_box box)
{
    const shown_parameter *shown = &row->shown;
    char text[64] = "";
    own_units_append(shown, row->value, text, sizeof text);
    ui_box field = box;
    if (shown->follows_image || shown->maximum - shown->minimum <= MOST_SLIDER_RANGE) {
        field = box_cut_right(&box, shown->follows_image ? OWN_UNITS_WIDTH : NUMBER_WIDTH);
        box_cut_right(&box, GAP);
        build_slider(row, box);
    }
    if (ui_field("number", field, text, sizeof text)) {
        (shown->follows_image ? set_text_in_own_units : set_text)(row, text);
    }
}

/* In place of the slider: where it would be for the value that the stage chose. */
static void build_chosen(const parameter_row *row, const inspection_findings *found, ui_box box)
{
    const shown_parameter *shown = &row->shown;
    const bool ran = found->filters[row->stage] == fsc_chain_filter(row->chain, row->stage);
    const double value = ran ? found->chosen[row->stage] : NAN;
    const ui_box number =
        box_cut_right(&box, shown->follows_image ? OWN_UNITS_WIDTH : NUMBER_WIDTH);
    box_cut_right(&box, GAP);
    if (ui_area("chosen", (ui_box){box.x, box.y, box.width + GAP + number.width, box.height})
            .hovered) {
        ui_tooltip("The stage chooses this for each image");
    }
    const double share = (value - shown->slider_start) / (shown->slider_end - shown->slider_start);
    const ui_box track = box_centred(box, box.width - 12, 4);
    ui_fill(track, COLOUR_WELL, 2);
    char text[32] = "";
    if (!isnan(value)) {
        const float x = track.x + track.width * (float)fmin(fmax(share, 0), 1);
        ui_fill(box_centred((ui_box){x, box.y, 0, box.height}, 3, 12), COLOUR_ACCENT, 1);
        text_append_value(text, sizeof text, value, 6);
    }
    ui_text(box_inset(number, 6, 0), UI_SMALL, found->current ? COLOUR_ACCENT : COLOUR_FAINT, 0,
            text);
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
    if (row->parameter->maximum + 1 > MOST_SIDE_BY_SIDE) {
        build_choice_menu(row, box);
        return;
    }
    const int clicked = widget_choices(box, row->parameter->choices, (int)row->value);
    if (clicked >= 0) {
        set_value(row, clicked);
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
            cells = box_cut_top(below, PARAMETER_HEIGHT);
            box_cut_left(&cells, matrix.columns > 5 ? 0 : PARAMETER_LABEL_WIDTH);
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
        text_append(tip, sizeof tip, "\n%g to %g; %g at first", row->shown.minimum,
                    row->shown.maximum, own_units_shown(&row->shown, parameter->initial));
        if (row->shown.follows_image && parameter->scale != FSC_SCALE_OWN_UNITS) {
            text_append(tip, sizeof tip, "\nIn the image's units. The chain has %.10g, of 255.",
                        row->value);
        }
    } else if (parameter->type == FSC_PARAMETER_MATRIX) {
        text_append(tip, sizeof tip, "\nType rows with / between them: 1 2 1 / 2 4 2 / 1 2 1");
    }
    if (row->use != FSC_USE_GIVEN) {
        text_append(tip, sizeof tip, "\nNot in use, with the stage's other values as they are.");
    }
    ui_tooltip(tip);
}

/* By its letters, so that the layout is the same in any font. */
static float widest_label(const fsc_filter *filter)
{
    size_t longest = 0;
    for (int i = 0; i < filter->parameter_count; i++) {
        const size_t length = strlen(fsc_filter_parameter(filter, i)->name);
        longest = length > longest ? length : longest;
    }
    return fmaxf((float)longest * LETTER_WIDTH, PARAMETER_LABEL_WIDTH);
}

float panel_parameters_height(const fsc_chain *chain, int stage)
{
    const fsc_filter *filter = fsc_chain_filter(chain, stage);
    int rows = filter->parameter_count;
    for (int i = 0; i < filter->parameter_count; i++) {
        rows +=
            grid_rows(fsc_chain_get_matrix(chain, stage, fsc_filter_parameter(filter, i)->name));
    }
    return (float)rows * PARAMETER_HEIGHT;
}

void panel_parameters_build(panel_frame *frame, int stage, ui_box box)
{
    parameter_row row = {
        .bench = frame->bench, .chain = workbench_chain(frame->bench), .stage = stage};
    const fsc_filter *filter = fsc_chain_filter(row.chain, stage);
    const int input = workbench_input_frame(row.bench, stage, FSC_PORT_FROM);
    const fsc_range extremes = input == FRAME_NONE
                                   ? (fsc_range){0}
                                   : frame->status->output->findings->frames[input].extremes;
    const float label_width = widest_label(filter);
    for (; row.index < filter->parameter_count; row.index++) {
        row.shown = own_units_describe(row.bench, stage, row.index, extremes);
        row.parameter = row.shown.parameter;
        row.value = fsc_chain_get(row.chain, stage, row.parameter->name);
        ui_box line = box_inset(box_cut_top(&box, PARAMETER_HEIGHT), 0, 2);
        ui_push(row.index);
        row.use = fsc_chain_parameter_use(row.chain, stage, row.index);
        ui_begin_dim(row.use != FSC_USE_GIVEN);
        build_label(&row, box_cut_left(&line, label_width));
        ui_end_dim();
        ui_begin_dim(row.use == FSC_USE_IGNORED);
        if (row.use == FSC_USE_CHOSEN) {
            build_chosen(&row, frame->status->output->findings, line);
        } else if (row.parameter->type == FSC_PARAMETER_MATRIX) {
            build_matrix(&row, line, &box);
        } else if (row.parameter->type == FSC_PARAMETER_CHOICE) {
            build_choice(&row, line);
        } else if (row.parameter->type != FSC_PARAMETER_BOOLEAN) {
            build_number(&row, line);
        } else if (widget_checkbox("switch", box_cut_left(&line, line.height), row.value != 0)) {
            set_value(&row, row.value == 0);
        }
        ui_end_dim();
        ui_pop();
    }
}
