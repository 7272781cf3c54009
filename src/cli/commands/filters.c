#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/common/json.h"
#include "cli/common/terminal.h"

enum { HELP_COLUMN = 18 };

static const char *const kinds[] = {"per-pixel", "neighbourhood", "whole-frame"};
static const char *const forms[] = {"built-in", "portable", "raw"};
static const char *const types[] = {"integer", "real", "boolean", "choice", "matrix"};
static const struct {
    const char *name; /* in JSON */
    const char *words;
} scales[] = {[FSC_SCALE_NONE] = {"none", ""},
              [FSC_SCALE_LEVEL] = {"level", "; a level: 255 is white at any depth"},
              [FSC_SCALE_DIFFERENCE] = {"difference", "; in levels: 255 spans black to white"},
              [FSC_SCALE_OWN_UNITS] = {"own-units", "in the image's own units"}};

static void print_values(const fsc_parameter *parameter)
{
    if (parameter->type == FSC_PARAMETER_CHOICE) {
        printf("%s (", parameter->choices[(int)parameter->initial]);
        for (int index = 0; parameter->choices[index]; index++) {
            printf("%s%s", index > 0 ? ", " : "", parameter->choices[index]);
        }
        puts(")");
    } else if (parameter->type == FSC_PARAMETER_BOOLEAN) {
        printf("%s (true, false)\n", parameter->initial != 0 ? "true" : "false");
    } else if (parameter->type == FSC_PARAMETER_MATRIX) {
        printf("1 (rows such as '1 2 1/2 4 2/1 2 1', %g to %g)\n", parameter->minimum,
               parameter->maximum);
    } else if (parameter->scale == FSC_SCALE_OWN_UNITS) {
        printf("%g (%s)\n", parameter->initial, scales[parameter->scale].words);
    } else {
        printf("%g (%s%.15g to %.15g%s)\n", parameter->initial,
               parameter->type == FSC_PARAMETER_INTEGER ? "whole, " : "", parameter->minimum,
               parameter->maximum, scales[parameter->scale].words);
    }
}

/* With the limits and scale that each parameter has while the others have their defaults. */
static fsc_status print_filter(fsc_filter_set *set, const fsc_filter *filter, fsc_error *error)
{
    fsc_chain *stage = NULL;
    if (fsc_chain_parse_with(set, filter->name, &stage, error) != FSC_OK) {
        return error->status;
    }
    terminal_wrap(filter->help, printf("%s: ", filter->name), 2);
    if (fsc_filter_file(filter)) {
        printf("  Your own, in the %s form: ", forms[fsc_filter_form_of(filter)]);
        terminal_print(fsc_filter_file(filter), 0);
        putchar('\n');
    }
    for (int index = 0; index < filter->parameter_count; index++) {
        const fsc_parameter *parameter = fsc_chain_parameter(stage, 0, index);
        printf("  %-*s ", HELP_COLUMN - 3, parameter->name);
        print_values(parameter);
        terminal_wrap(parameter->help, printf("%*s", HELP_COLUMN, ""), HELP_COLUMN);
    }
    if (fsc_filter_has_two_inputs(filter)) {
        printf("  %-*s source (a name)\n", HELP_COLUMN - 3, "with");
        terminal_wrap("The second input: an earlier stage's as=NAME, or the image of --with "
                      "NAME=FILE",
                      printf("%*s", HELP_COLUMN, ""), HELP_COLUMN);
    }
    fsc_chain_destroy(stage);
    return FSC_OK;
}

static void write_initial(cJSON *json, const fsc_parameter *parameter)
{
    if (parameter->type == FSC_PARAMETER_CHOICE) {
        json_add_text(json, "default", parameter->choices[(int)parameter->initial]);
    } else if (parameter->type == FSC_PARAMETER_BOOLEAN) {
        cJSON_AddBoolToObject(json, "default", parameter->initial != 0);
    } else if (parameter->type == FSC_PARAMETER_MATRIX) {
        cJSON_AddItemToArray(cJSON_AddArrayToObject(json, "default"),
                             cJSON_CreateIntArray((const int[]){1}, 1));
    } else {
        cJSON_AddNumberToObject(json, "default", parameter->initial);
    }
}

static void write_parameter(cJSON *json, const fsc_parameter *parameter)
{
    json_add_text(json, "name", parameter->name);
    json_add_text(json, "help", parameter->help);
    json_add_text(json, "type", types[parameter->type]);
    json_add_text(json, "scale", scales[parameter->scale].name);
    write_initial(json, parameter);
    if (parameter->type == FSC_PARAMETER_CHOICE) {
        cJSON *choices = cJSON_AddArrayToObject(json, "choices");
        for (const char *const *choice = parameter->choices; *choice; choice++) {
            cJSON_AddItemToArray(choices, cJSON_CreateString(*choice));
        }
    } else if (parameter->type != FSC_PARAMETER_BOOLEAN) {
        cJSON_AddNumberToObject(json, "minimum", parameter->minimum);
        cJSON_AddNumberToObject(json, "maximum", parameter->maximum);
        cJSON_AddNumberToObject(json, "step", parameter->step);
    }
}

static void write_filter(cJSON *json, const fsc_filter *filter)
{
    json_add_text(json, "name", filter->name);
    json_add_text(json, "help", filter->help);
    json_add_text(json, "kind", kinds[filter->kind]);
    json_add_text(json, "form", forms[fsc_filter_form_of(filter)]);
    json_add_text(json, "file", fsc_filter_file(filter));
    cJSON_AddBoolToObject(json, "two_inputs", fsc_filter_has_two_inputs(filter));
    cJSON_AddBoolToObject(json, "moves_pixels", fsc_filter_moves_pixels(filter));
    cJSON_AddNumberToObject(json, "opencv_tolerance", filter->opencv_tolerance);
    cJSON *parameters = cJSON_AddArrayToObject(json, "parameters");
    for (int index = 0; index < filter->parameter_count; index++) {
        write_parameter(json_append_object(parameters), fsc_filter_parameter(filter, index));
    }
}

static fsc_status print_schema(const fsc_filter_set *set, const arguments *given, fsc_error *error)
{
    if (given->operand_count > 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--schema covers every filter, so it takes no NAME");
    }
    fsc_text schema;
    const fsc_status status = fsc_config_schema_with(set, &schema, error);
    if (status == FSC_OK) {
        fputs(schema.bytes, stdout);
    }
    fsc_text_destroy(&schema);
    return status;
}

static const fsc_filter *find_filter(const fsc_filter_set *set, const char *name)
{
    return fsc_filter_find(name) ? fsc_filter_find(name) : fsc_filter_set_find(set, name);
}

/* Adds an unknown name to a chain, which reads it from the filters folder or else gives the
 * library's own message and suggestion. */
static fsc_status check_names(fsc_filter_set *set, const arguments *given, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int index = 0; index < given->operand_count && status == FSC_OK; index++) {
        fsc_chain *chain = NULL;
        if (!find_filter(set, given->operands[index]) &&
            (status = fsc_chain_create(&chain, error)) == FSC_OK) {
            status = fsc_chain_insert_with(set, chain, 0, given->operands[index], error);
        }
        fsc_chain_destroy(chain);
    }
    return filter_files_explain(status, error);
}

static const fsc_filter *requested_filter(const fsc_filter_set *set, const arguments *given,
                                          int index)
{
    if (given->operand_count > 0) {
        return index < given->operand_count ? find_filter(set, given->operands[index]) : NULL;
    }
    const int built_in = fsc_filter_count();
    return index < built_in ? fsc_filter_at(index) : fsc_filter_set_at(set, index - built_in);
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    const arguments *given = &call->arguments;
    fsc_filter_set *set = filter_files_set(call->chain_request.filters);
    if (given->operand_count == 0 && !arguments_has(given, "built-in")) {
        filter_files_read_folder(call->chain_request.filters);
    }
    if (arguments_has(given, "schema")) {
        return print_schema(set, given, error);
    }
    fsc_status status = check_names(set, given, error);
    if (status != FSC_OK) {
        return status;
    }
    if (!arguments_has(given, "json")) {
        for (int index = 0; requested_filter(set, given, index) && status == FSC_OK; index++) {
            fputs(index > 0 ? "\n" : "", stdout);
            status = print_filter(set, requested_filter(set, given, index), error);
        }
        return status;
    }
    cJSON *json = json_start();
    cJSON *filters = cJSON_AddArrayToObject(json, "filters");
    for (int index = 0; requested_filter(set, given, index); index++) {
        write_filter(json_append_object(filters), requested_filter(set, given, index));
    }
    return json_print(json, error);
}

static const option options[] = {
    {"json", 0, NULL, "print the filters as JSON", false},
    {"built-in", 0, NULL, "leave out those of your filters folder", false},
    {"schema", 0, NULL, "print the JSON Schema of a config, for editors", false},
    {0}};

const command filters_command = {
    .name = "filters",
    .operands = "[NAME...]",
    .summary = "list the filters and their parameters",
    .description = "Lists every filter, or those named, with each parameter's default, range "
                   "and scale.\n"
                   "Any stage also takes enabled=false; as=NAME, which names its output; and "
                   "from=NAME, which replaces its input. A filter with two inputs takes the second "
                   "as with=NAME. The name source is the untouched image.",
    .examples = "filterscope filters canny\n"
                "filterscope filters --schema > config.schema.json\n",
    .shared = COMMAND_TAKES_LOAD,
    .options = options,
    .most_operands = -1,
    .run = run,
};
