#include "chain/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "chain/builder.h"
#include "chain/names.h"
#include "chain/number.h"
#include "chain/user/set.h"
#include "filters/branches.h"

/* The keys that follow a filter's own. */
enum { WITH, ENABLED, AS, FROM, COMMON_KEYS };
static const fsc_parameter common_keys[COMMON_KEYS] = {
    [WITH] = {.name = "with", .help = "The name of the second input; by default the source"},
    [ENABLED] = {.name = "enabled",
                 .help = "A stage that is off passes the image through",
                 .type = FSC_PARAMETER_BOOLEAN,
                 .initial = 1,
                 .maximum = 1,
                 .step = 1},
    [AS] = {.name = "as", .help = "A name for this stage's output"},
    [FROM] = {.name = "from", .help = "The name of the input; by default the stage before"},
};
static const fsc_matrix identity = {.rows = 1, .columns = 1, .values = {1}};

fsc_stage fsc_stage_of(const fsc_filter *filter)
{
    const fsc_descriptor *descriptor = (const fsc_descriptor *)filter;
    fsc_stage stage = {.descriptor = descriptor, .enabled = true, .matrix = identity};
    for (int key = 0; key < filter->parameter_count; key++) {
        stage.values[key] = descriptor->parameters[key].initial;
    }
    return stage;
}

fsc_status fsc_stage_start(fsc_filter_set *set, fsc_stage *stage, const char *name,
                           fsc_error *error)
{
    const fsc_filter *filter = NULL;
    const fsc_status status = fsc_filter_look_up(set, name, &filter, error);
    if (status == FSC_OK) {
        *stage = fsc_stage_of(filter);
    }
    return status;
}

int fsc_stage_key_count(const fsc_stage *stage)
{
    const fsc_descriptor *descriptor = stage->descriptor;
    return descriptor->filter.parameter_count + COMMON_KEYS - !descriptor->operation.two_inputs;
}

/* Which of the common keys it is, or -1 for a parameter. */
static int common_key(const fsc_stage *stage, int key)
{
    return key < stage->descriptor->filter.parameter_count
               ? -1
               : COMMON_KEYS - (fsc_stage_key_count(stage) - key);
}

static bool is_enabled_key(const fsc_stage *stage, int key)
{
    return common_key(stage, key) == ENABLED;
}

const fsc_parameter *fsc_stage_key(const fsc_stage *stage, int key)
{
    const int common = common_key(stage, key);
    return common >= 0 ? &common_keys[common] : &stage->descriptor->parameters[key];
}

fsc_status fsc_stage_find_key(const fsc_stage *stage, const char *name, int *key, fsc_error *error)
{
    const char *names[FSC_MAX_PARAMETERS + COMMON_KEYS + 1] = {NULL};
    for (int index = 0; index < fsc_stage_key_count(stage); index++) {
        names[index] = fsc_stage_key(stage, index)->name;
    }
    *key = fsc_name_find(name, names);
    if (*key < 0 && fsc_name_compare(name, common_keys[WITH].name) == 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "it has one input, so it takes no \"with\"; \"from\" replaces that input");
    }
    return *key >= 0 ? FSC_OK : fsc_name_unknown("parameter", name, names, error);
}

const fsc_label *fsc_stage_label(const fsc_stage *stage, int key)
{
    const fsc_label *const labels[COMMON_KEYS] = {
        [WITH] = &stage->with, [AS] = &stage->as, [FROM] = &stage->from};
    const int common = common_key(stage, key);
    return common >= 0 ? labels[common] : NULL;
}

static bool is_label_key(const fsc_parameter *parameter)
{
    return parameter == &common_keys[WITH] || parameter == &common_keys[AS] ||
           parameter == &common_keys[FROM];
}

double fsc_stage_value(const fsc_stage *stage, int key)
{
    if (fsc_stage_label(stage, key)) {
        return NAN;
    }
    return is_enabled_key(stage, key) ? stage->enabled : stage->values[key];
}

static bool matrices_equal(const fsc_matrix *first, const fsc_matrix *second)
{
    bool equal = first->rows == second->rows && first->columns == second->columns;
    for (int index = 0; equal && index < first->rows * first->columns; index++) {
        equal = first->values[index] == second->values[index];
    }
    return equal;
}

bool fsc_stage_is_default(const fsc_stage *stage, int key)
{
    const fsc_parameter *parameter = fsc_stage_key(stage, key);
    if (is_label_key(parameter)) {
        return fsc_stage_label(stage, key)->text[0] == '\0';
    }
    return parameter->type == FSC_PARAMETER_MATRIX
               ? matrices_equal(&stage->matrix, &identity)
               : fsc_stage_value(stage, key) == parameter->initial;
}

bool fsc_stage_same_value(const fsc_stage *first, const fsc_stage *second, int key)
{
    const fsc_label *labels[] = {fsc_stage_label(first, key), fsc_stage_label(second, key)};
    if (labels[0] && labels[1]) {
        return strcmp(labels[0]->text, labels[1]->text) == 0;
    }
    return fsc_stage_key(first, key)->type == FSC_PARAMETER_MATRIX
               ? matrices_equal(&first->matrix, &second->matrix)
               : fsc_stage_value(first, key) == fsc_stage_value(second, key);
}

bool fsc_stage_equal(const fsc_stage *first, const fsc_stage *second)
{
    bool equal = first->descriptor == second->descriptor;
    for (int key = 0; equal && key < fsc_stage_key_count(first); key++) {
        equal = fsc_stage_same_value(first, second, key);
    }
    return equal;
}

fsc_status fsc_parameter_refuse(const fsc_parameter *parameter, const char *found, fsc_error *error)
{
    char text[FSC_MESSAGE_SIZE / 2];
    fsc_builder expected = fsc_builder_fixed(text, sizeof text);
    if (is_label_key(parameter)) {
        fsc_builder_add(&expected, FSC_LABEL_RULE);
    } else if (parameter->type == FSC_PARAMETER_BOOLEAN) {
        fsc_builder_add(&expected, "true or false");
    } else if (parameter->type == FSC_PARAMETER_CHOICE) {
        fsc_builder_add_names(&expected, parameter->choices, " or ");
    } else {
        fsc_builder_add(&expected, parameter->type == FSC_PARAMETER_INTEGER ? "a whole number"
                                   : parameter->type == FSC_PARAMETER_REAL  ? "a number"
                                                                            : "rows of numbers");
        fsc_builder_add(&expected, " from ");
        fsc_builder_add_number(&expected, parameter->minimum);
        fsc_builder_add(&expected, " to ");
        fsc_builder_add_number(&expected, parameter->maximum);
    }
    return fsc_fail(error, FSC_ERROR_CONFIG, "%s must be %s, not %s", parameter->name, text, found);
}

fsc_status fsc_parameter_check(const fsc_parameter *parameter, double value, fsc_error *error)
{
    const bool real =
        parameter->type == FSC_PARAMETER_REAL || parameter->type == FSC_PARAMETER_MATRIX;
    if (value >= parameter->minimum && value <= parameter->maximum &&
        (real || value == floor(value))) {
        return FSC_OK;
    }
    return fsc_parameter_refuse(parameter, fsc_number_write(value).text, error);
}

fsc_status fsc_stage_set(fsc_stage *stage, int key, double value, fsc_error *error)
{
    const fsc_parameter *parameter = fsc_stage_key(stage, key);
    if (parameter->type == FSC_PARAMETER_MATRIX || is_label_key(parameter)) {
        return fsc_parameter_refuse(parameter, "a single number", error);
    }
    const fsc_status status = fsc_parameter_check(parameter, value, error);
    if (status == FSC_OK && is_enabled_key(stage, key)) {
        stage->enabled = value != 0;
    } else if (status == FSC_OK) {
        stage->values[key] = value + 0.0; /* which turns -0 into 0 */
    }
    return status;
}

static bool is_side(int count)
{
    return count >= 1 && count <= FSC_MAX_MATRIX_SIDE && count % 2 == 1;
}

fsc_status fsc_stage_set_matrix(fsc_stage *stage, int key, const fsc_matrix *matrix,
                                fsc_error *error)
{
    const fsc_parameter *parameter = fsc_stage_key(stage, key);
    if (parameter->type != FSC_PARAMETER_MATRIX) {
        return fsc_parameter_refuse(parameter, "a matrix", error);
    }
    if (!is_side(matrix->rows) || !is_side(matrix->columns)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "%s must have an odd number of rows and of columns, up to %d, not %d by %d",
                        parameter->name, FSC_MAX_MATRIX_SIDE, matrix->rows, matrix->columns);
    }
    fsc_matrix checked = {.rows = matrix->rows, .columns = matrix->columns};
    for (int index = 0; index < matrix->rows * matrix->columns; index++) {
        const fsc_status status = fsc_parameter_check(parameter, matrix->values[index], error);
        if (status != FSC_OK) {
            return status;
        }
        checked.values[index] = matrix->values[index] + 0.0;
    }
    stage->matrix = checked;
    return FSC_OK;
}

fsc_status fsc_matrix_add(fsc_matrix_reader *reader, const fsc_parameter *parameter, double value,
                          fsc_error *error)
{
    fsc_matrix *matrix = &reader->matrix;
    if (matrix->rows == FSC_MAX_MATRIX_SIDE || reader->column == FSC_MAX_MATRIX_SIDE) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s may have at most %d rows and %d columns",
                        parameter->name, FSC_MAX_MATRIX_SIDE, FSC_MAX_MATRIX_SIDE);
    }
    matrix->values[matrix->rows * matrix->columns + reader->column++] = value;
    return FSC_OK;
}

fsc_status fsc_matrix_end_row(fsc_matrix_reader *reader, const fsc_parameter *parameter,
                              fsc_error *error)
{
    fsc_matrix *matrix = &reader->matrix;
    if (reader->column == 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "row %d of %s is empty", matrix->rows + 1,
                        parameter->name);
    }
    if (matrix->rows > 0 && reader->column != matrix->columns) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "the rows of %s must be equally long, but row 1 has %d and row %d has %d",
                        parameter->name, matrix->columns, matrix->rows + 1, reader->column);
    }
    matrix->rows++;
    matrix->columns = reader->column;
    reader->column = 0;
    return FSC_OK;
}

static fsc_status refuse_text(const fsc_parameter *parameter, const char *text, size_t length,
                              fsc_error *error)
{
    char quoted[sizeof(fsc_excerpt) + 2];
    snprintf(quoted, sizeof quoted, "\"%s\"", fsc_excerpt_of_bytes(text, length).text);
    return fsc_parameter_refuse(parameter, quoted, error);
}

static fsc_status read_number(const fsc_parameter *parameter, const char *text, size_t length,
                              double *value, fsc_error *error)
{
    if (!fsc_number_read(text, length, value)) {
        return refuse_text(parameter, text, length, error);
    }
    if (fsc_parameter_check(parameter, *value, NULL) != FSC_OK) {
        return fsc_parameter_refuse(parameter, fsc_excerpt_of_bytes(text, length).text, error);
    }
    return FSC_OK;
}

static fsc_status set_matrix_text(fsc_stage *stage, int key, const char *text, fsc_error *error)
{
    const fsc_parameter *parameter = fsc_stage_key(stage, key);
    fsc_matrix_reader reader = {0};
    fsc_status status = FSC_OK;
    for (bool ended = false; status == FSC_OK && !ended;) {
        text += strspn(text, " \t\r\n");
        const size_t length = strcspn(text, " \t\r\n/");
        if (length == 0) {
            status = fsc_matrix_end_row(&reader, parameter, error);
            ended = *text++ == '\0';
            continue;
        }
        double value = 0;
        status = read_number(parameter, text, length, &value, error);
        if (status == FSC_OK) {
            status = fsc_matrix_add(&reader, parameter, value, error);
        }
        text += length;
    }
    return status == FSC_OK ? fsc_stage_set_matrix(stage, key, &reader.matrix, error) : status;
}

fsc_status fsc_stage_set_text(fsc_stage *stage, int key, const char *text, fsc_error *error)
{
    static const char *const booleans[] = {"false", "true", NULL};
    const fsc_parameter *parameter = fsc_stage_key(stage, key);
    if (is_label_key(parameter)) {
        return fsc_label_read(text, (fsc_label *)fsc_stage_label(stage, key))
                   ? FSC_OK
                   : refuse_text(parameter, text, strlen(text), error);
    }
    if (parameter->type == FSC_PARAMETER_MATRIX) {
        return set_matrix_text(stage, key, text, error);
    }
    if (parameter->type == FSC_PARAMETER_INTEGER || parameter->type == FSC_PARAMETER_REAL) {
        double value = 0;
        const fsc_status status = read_number(parameter, text, strlen(text), &value, error);
        return status == FSC_OK ? fsc_stage_set(stage, key, value, error) : status;
    }
    const bool choice = parameter->type == FSC_PARAMETER_CHOICE;
    const int index = fsc_name_find(text, choice ? parameter->choices : booleans);
    if (index >= 0) {
        return fsc_stage_set(stage, key, index, error);
    }
    return choice ? fsc_name_unknown(parameter->name, text, parameter->choices, error)
                  : refuse_text(parameter, text, strlen(text), error);
}

fsc_status fsc_stage_check(const fsc_stage *stage, fsc_error *error)
{
    return stage->descriptor->check ? stage->descriptor->check(stage, error) : FSC_OK;
}
