#include <stdio.h>

#include "cli/common/command.h"
#include "cli/common/json_output.h"
#include "cli/common/terminal.h"

enum { HELP_COLUMN = 16 };

static const char *const kinds[] = {"per-pixel", "neighbourhood", "whole-frame"};
static const char *const types[] = {"integer", "real", "boolean", "choice", "matrix"};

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
    } else {
        printf("%g (%s%.15g to %.15g)\n", parameter->initial,
               parameter->type == FSC_PARAMETER_INTEGER ? "whole, " : "", parameter->minimum,
               parameter->maximum);
    }
}

static void print_filter(const fsc_filter *filter)
{
    terminal_wrap(filter->help, printf("%s: ", filter->name), 2);
    for (int index = 0; index < filter->parameter_count; index++) {
        const fsc_parameter *parameter = fsc_filter_parameter(filter, index);
        printf("  %-*s ", HELP_COLUMN - 3, parameter->name);
        print_values(parameter);
        terminal_wrap(parameter->help, printf("%*s", HELP_COLUMN, ""), HELP_COLUMN);
    }
}

static void write_initial(json_output *json, const fsc_parameter *parameter)
{
    if (parameter->type == FSC_PARAMETER_CHOICE) {
        json_output_text(json, "default", parameter->choices[(int)parameter->initial]);
    } else if (parameter->type == FSC_PARAMETER_BOOLEAN) {
        json_output_boolean(json, "default", parameter->initial != 0);
    } else if (parameter->type == FSC_PARAMETER_MATRIX) {
        json_output_open(json, "default", '[');
        json_output_open(json, NULL, '[');
        json_output_number(json, NULL, 1);
        json_output_close(json, ']');
        json_output_close(json, ']');
    } else {
        json_output_number(json, "default", parameter->initial);
    }
}

static void write_parameter(json_output *json, const fsc_parameter *parameter)
{
    json_output_open(json, NULL, '{');
    json_output_text(json, "name", parameter->name);
    json_output_text(json, "help", parameter->help);
    json_output_text(json, "type", types[parameter->type]);
    write_initial(json, parameter);
    if (parameter->type == FSC_PARAMETER_CHOICE) {
        json_output_open(json, "choices", '[');
        for (const char *const *choice = parameter->choices; *choice; choice++) {
            json_output_text(json, NULL, *choice);
        }
        json_output_close(json, ']');
    } else if (parameter->type != FSC_PARAMETER_BOOLEAN) {
        json_output_number(json, "minimum", parameter->minimum);
        json_output_number(json, "maximum", parameter->maximum);
        json_output_number(json, "step", parameter->step);
    }
    json_output_close(json, '}');
}

static void write_filter(json_output *json, const fsc_filter *filter)
{
    json_output_open(json, NULL, '{');
    json_output_text(json, "name", filter->name);
    json_output_text(json, "help", filter->help);
    json_output_text(json, "kind", kinds[filter->kind]);
    json_output_number(json, "opencv_tolerance", filter->opencv_tolerance);
    json_output_open(json, "parameters", '[');
    for (int index = 0; index < filter->parameter_count; index++) {
        write_parameter(json, fsc_filter_parameter(filter, index));
    }
    json_output_close(json, ']');
    json_output_close(json, '}');
}

static fsc_status print_schema(const arguments *given, fsc_error *error)
{
    if (given->operand_count > 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "--schema covers every filter, so it takes no NAME");
    }
    fsc_text schema;
    const fsc_status status = fsc_config_schema(&schema, error);
    if (status == FSC_OK) {
        fputs(schema.bytes, stdout);
    }
    fsc_text_destroy(&schema);
    return status;
}

/* The library words the complaint about a name that is no filter's. */
static fsc_status check_names(const arguments *given, fsc_error *error)
{
    for (int index = 0; index < given->operand_count; index++) {
        if (!fsc_filter_find(given->operands[index])) {
            fsc_chain *chain = NULL;
            fsc_status status = fsc_chain_create(&chain, error);
            if (status == FSC_OK) {
                status = fsc_chain_insert(chain, 0, given->operands[index], error);
            }
            fsc_chain_destroy(chain);
            return status;
        }
    }
    return FSC_OK;
}

static const fsc_filter *filter_asked(const arguments *given, int index)
{
    if (given->operand_count == 0) {
        return fsc_filter_at(index);
    }
    return index < given->operand_count ? fsc_filter_find(given->operands[index]) : NULL;
}

static fsc_status run(const invocation *call, fsc_error *error)
{
    const arguments *given = &call->arguments;
    if (arguments_has(given, "schema")) {
        return print_schema(given, error);
    }
    const fsc_status status = check_names(given, error);
    if (status != FSC_OK) {
        return status;
    }
    if (!arguments_has(given, "json")) {
        for (int index = 0; filter_asked(given, index); index++) {
            fputs(index > 0 ? "\n" : "", stdout);
            print_filter(filter_asked(given, index));
        }
        return FSC_OK;
    }
    json_output json = {0};
    json_output_open(&json, NULL, '{');
    json_output_open(&json, "filters", '[');
    for (int index = 0; filter_asked(given, index); index++) {
        write_filter(&json, filter_asked(given, index));
    }
    json_output_close(&json, ']');
    json_output_close(&json, '}');
    return FSC_OK;
}

static const option options[] = {
    {"json", 0, NULL, "print the filters as JSON", false},
    {"schema", 0, NULL, "print the JSON Schema of a config, for editors", false},
    {0}};

const command filters_command = {
    .name = "filters",
    .operands = "[NAME...]",
    .summary = "list the filters and their parameters",
    .description = "Lists every filter, or those named, with each parameter's default and range. "
                   "Any stage also takes enabled=false.",
    .examples = "filterscope filters canny\n"
                "filterscope filters --schema > config.schema.json\n",
    .options = options,
    .most_operands = -1,
    .run = run,
};
