#include "chain/user/signature.h"

#include <string.h>

#include "chain/names.h"
#include "chain/user/arguments.h"
#include "chain/user/comments.h"
#include "chain/user/roles.h"

#define PORTABLE_EXAMPLE "\"pixel filter(image source, int x, int y)\""
#define RAW_EXAMPLE                                                                                \
    "\"__global__ void mine(int width, int height, const unsigned char *source, unsigned char "    \
    "*destination)\""

enum { PORTABLE_FIXED = 3, MOST_KERNELS = 32, MOST_CONSTANTS = 64 };

static fsc_excerpt name_of(const fsc_token *token)
{
    return fsc_excerpt_of_bytes(token->start, (size_t)token->length);
}

static bool is_number(const fsc_argument *argument)
{
    return argument->pointers == 0 && argument->type.channels == 1;
}

static fsc_status refuse_undeclared(const fsc_source *source, const fsc_user_filter *filter,
                                    const fsc_argument *argument, fsc_error *error)
{
    const fsc_excerpt name = name_of(&argument->name);
    if (!is_number(argument)) {
        return fsc_source_fail(
            source, argument->name.line, error,
            "the argument \"%s\" cannot be given a value: a parameter is an int, "
            "a float or a bool",
            name.text);
    }
    const char *advice = filter->code.form == FSC_FORM_RAW ? fsc_layout_advice(argument) : NULL;
    if (advice) {
        return fsc_source_fail(source, argument->name.line, error,
                               "the argument \"%s\" has no parameter line to give it a value; %s",
                               name.text, advice);
    }
    return fsc_source_fail(source, argument->name.line, error,
                           "the argument \"%s\" has no parameter line to give it a value; add one "
                           "such as \"// parameter: %s %s = 1, 0 to 10\"",
                           name.text, argument->type.real ? "float" : "int", name.text);
}

/* Whether a whole number of this type holds all of a parameter's values. */
static bool holds(fsc_c_type type, const fsc_parameter *parameter)
{
    const double count = ldexp(1, 8 * type.bytes);
    const double least = type.is_signed ? -count / 2 : 0;
    return parameter->minimum >= least && parameter->maximum < least + count;
}

static fsc_status check_parameter(const fsc_source *source, const fsc_user_filter *filter,
                                  int index, const fsc_argument *argument, fsc_error *error)
{
    const fsc_parameter *parameter = &filter->parameters[index];
    const bool real = parameter->type == FSC_PARAMETER_REAL;
    const int named = fsc_parameter_named_by(filter, &argument->name);
    const int line = argument->name.line;
    if (named >= 0 && named != index) {
        return fsc_source_fail(source, line, error,
                               "parameters come in the order of their lines, so \"%s\" belongs "
                               "where \"%s\" is",
                               parameter->name, filter->parameters[named].name);
    }
    if (!is_number(argument) || argument->type.real != real) {
        return fsc_source_fail(
            source, line, error,
            "the argument \"%s\" must be %s, as the parameter line of \"%s\" says",
            name_of(&argument->name).text,
            real                                       ? "a float"
            : parameter->type == FSC_PARAMETER_BOOLEAN ? "a bool"
                                                       : "an int",
            parameter->name);
    }
    return real || holds(argument->type, parameter)
               ? FSC_OK
               : fsc_source_fail(source, line, error,
                                 "the type of \"%s\" cannot hold the limits of its parameter line",
                                 parameter->name);
}

/* The arguments after the first `fixed` are the parameters, in order. */
static fsc_status check_parameters(const fsc_source *source, const fsc_user_filter *filter,
                                   const fsc_argument_list *list, int fixed, fsc_error *error)
{
    const fsc_argument *arguments = list->arguments + fixed;
    const int count = list->count - fixed;
    const int declared = filter->code.parameter_count;
    unsigned named = 0;
    for (int index = 0; index < count; index++) {
        const int found = fsc_parameter_named_by(filter, &arguments[index].name);
        if (found < 0 && count > declared) {
            return refuse_undeclared(source, filter, &arguments[index], error);
        }
        named |= found < 0 ? 0 : 1U << found;
    }
    if (count > declared) {
        return refuse_undeclared(source, filter, &arguments[declared], error);
    }
    for (int index = 0; count < declared && index < declared; index++) {
        if (!(named >> index & 1)) {
            return fsc_source_fail(
                source, list->arguments[list->count - 1].name.line, error,
                "there is no argument for the parameter \"%s\"; each follows the "
                "first %d, in the order of their lines",
                filter->parameters[index].name, fixed);
        }
    }
    fsc_status status = FSC_OK;
    for (int index = 0; status == FSC_OK && index < count; index++) {
        status = check_parameter(source, filter, index, &arguments[index], error);
    }
    return status;
}

static fsc_status read_portable(const fsc_source *source, const fsc_token *name,
                                fsc_user_filter *filter, fsc_error *error)
{
    const fsc_argument_list list = fsc_read_arguments(source, name + 1);
    const fsc_argument *given = list.arguments;
    filter->code.form = FSC_FORM_PORTABLE;
    if (list.count < PORTABLE_FIXED || given[0].type.channels != 0 || given[0].pointers != 0 ||
        !is_number(&given[1]) || !is_number(&given[2])) {
        return fsc_source_fail(source, name->line, error,
                               "a filter's first arguments must be those of %s", PORTABLE_EXAMPLE);
    }
    return check_parameters(source, filter, &list, PORTABLE_FIXED, error);
}

static fsc_status read_pixel_type(const fsc_source *source, const fsc_argument *argument,
                                  fsc_pixel_type *type, fsc_error *error)
{
    const fsc_c_type given = argument->type;
    *type = (fsc_pixel_type){given.real ? FSC_SAMPLE_F32 : FSC_SAMPLE_U8, given.channels};
    if (given.channels == 0 || given.bytes != fsc_sample_bytes(type->sample) ||
        given.is_signed != given.real) {
        return fsc_source_fail(
            source, argument->name.line, error,
            "\"%s\" must point to unsigned char or float, for grey, or to uchar4 "
            "or float4",
            name_of(&argument->name).text);
    }
    return FSC_OK;
}

/* The role of the argument at `index`. */
static fsc_raw_role role_at(const int places[FSC_RAW_PARAMETER], int index)
{
    int role = 0;
    while (role < FSC_RAW_PARAMETER && places[role] != index) {
        role++;
    }
    return (fsc_raw_role)role;
}

static fsc_status read_kernel(const fsc_source *source, const fsc_token *name,
                              fsc_user_filter *filter, fsc_error *error)
{
    const fsc_argument_list list = fsc_read_arguments(source, name + 1);
    const fsc_argument *given = list.arguments;
    int places[FSC_RAW_PARAMETER];
    if (!fsc_find_roles(filter, &list, places)) {
        return fsc_source_fail(source, name->line, error,
                               "%s needs two sizes and two pointers, in any order, as in %s",
                               name_of(name).text, RAW_EXAMPLE);
    }
    /* In the manual's order, the parameters are those after the first four. */
    fsc_argument_list ordered = {.count = FSC_RAW_PARAMETER};
    fsc_raw_kernel *raw = &filter->code.raw;
    *raw = (fsc_raw_kernel){.line = name->line, .argument_count = list.count};
    for (int index = 0; index < list.count; index++) {
        const fsc_raw_role role = role_at(places, index);
        const int place = role == FSC_RAW_PARAMETER ? ordered.count++ : (int)role;
        ordered.arguments[place] = given[index];
        if (index < FSC_RAW_ARGUMENTS) { /* more are refused below */
            raw->arguments[index] = (fsc_raw_argument){
                role, place - FSC_RAW_PARAMETER, given[index].type.real, given[index].type.bytes};
        }
    }
    const bool failed =
        read_pixel_type(source, &given[places[FSC_RAW_SOURCE]], &raw->source, error) ||
        read_pixel_type(source, &given[places[FSC_RAW_DESTINATION]], &raw->destination, error) ||
        check_parameters(source, filter, &ordered, FSC_RAW_PARAMETER, error);
    return failed ? FSC_ERROR_CONFIG : FSC_OK;
}

/* The name of the kernel that `__global__` opens, or NULL if that only declares one. */
static const fsc_token *kernel_name(const fsc_token *token)
{
    for (token++; token->length > 0 && !fsc_token_is_any(token, "; { __global__"); token++) {
        if (fsc_token_is_any(token, "__launch_bounds__ __attribute__") && *token[1].start == '(') {
            token = fsc_token_after_brackets(token + 1) - 1;
        } else if (fsc_token_is(token + 1, "(")) {
            return fsc_token_is(fsc_token_after_brackets(token + 1), ";") ? NULL : token;
        }
    }
    return NULL;
}

/* The name that `__constant__` declares, or NULL if it is given values there. */
static const fsc_token *empty_constant(const fsc_token *token)
{
    const fsc_token *name = NULL;
    for (; token->length > 0 && !fsc_token_is_any(token, "; = {"); token++) {
        name = !name && fsc_token_is_any(token + 1, "[ ;") ? token : name;
    }
    return fsc_token_is(token, ";") ? name : NULL;
}

/* Tutorials fill constant memory from host code, which is not run, so the kernel would read 0. */
static fsc_status check_constants(const fsc_source *source, const fsc_token *kernel,
                                  fsc_error *error)
{
    const fsc_token *body = fsc_token_after_brackets(kernel + 1);
    const fsc_token *end = body->length > 0 ? fsc_token_after_brackets(body) : body;
    int count = 0;
    for (const fsc_token *token = source->code.tokens; token < kernel && count < MOST_CONSTANTS;
         token++) {
        if (!fsc_token_is(token, "__constant__")) {
            continue;
        }
        count++;
        const fsc_token *name = empty_constant(token);
        for (const fsc_token *use = body; name && use < end; use++) {
            if (fsc_tokens_equal(use, name) && !fsc_token_is(use - 1, ".")) {
                return fsc_source_fail(
                    source, name->line, error,
                    "host code is not run, so nothing fills \"%s\"; give its values here, as in "
                    "\"__constant__ float mask[3] = {1, 2, 1};\"",
                    name_of(name).text);
            }
        }
    }
    return FSC_OK;
}

/* Of several kernels, the filter is the one named as its file is, or else the only one that fits.
 */
static fsc_status read_raw(const fsc_source *source, const fsc_token *const *names, int count,
                           fsc_user_filter *filter, fsc_error *error)
{
    const fsc_token *chosen = NULL;
    const fsc_token *rival = NULL;
    for (int index = 0; index < count; index++) {
        if (fsc_name_compare(name_of(names[index]).text, filter->name.text) == 0) {
            chosen = names[index];
            rival = NULL;
            break;
        }
        if (read_kernel(source, names[index], filter, NULL) == FSC_OK) {
            *(chosen ? &rival : &chosen) = names[index];
        }
    }
    if (rival) {
        return fsc_source_fail(source, rival->line, error,
                               "both %s and %s could be the filter; call the one to run %s",
                               name_of(chosen).text, name_of(rival).text, filter->name.text);
    }
    chosen = chosen ? chosen : names[0];
    if (check_constants(source, chosen, error) != FSC_OK) {
        return FSC_ERROR_CONFIG;
    }
    filter->code.form = FSC_FORM_RAW;
    filter->kernel_name = strndup(chosen->start, (size_t)chosen->length);
    return filter->kernel_name ? read_kernel(source, chosen, filter, error)
                               : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a filter");
}

fsc_status fsc_read_signature(const fsc_source *source, fsc_user_filter *filter, fsc_error *error)
{
    const fsc_token *function = NULL;
    const fsc_token *kernels[MOST_KERNELS];
    int count = 0;
    int mentions = 0;
    for (const fsc_token *token = source->code.tokens; token->length > 0; token++) {
        if (fsc_token_is(token, "pixel") && fsc_token_is(token + 1, "filter") &&
            fsc_token_is(token + 2, "(")) {
            function = token + 1;
        } else if (fsc_token_is(token, "__global__")) {
            if (++mentions > MOST_KERNELS) {
                return fsc_source_fail(source, token->line, error,
                                       "a filter's file may have at most %d kernels", MOST_KERNELS);
            }
            kernels[count] = kernel_name(token);
            count += kernels[count] != NULL;
        }
    }
    if (count > 0) {
        return read_raw(source, kernels, count, filter, error);
    }
    return function ? read_portable(source, function, filter, error)
                    : fsc_source_fail(source, 1, error, "there is no filter here: write %s, or %s",
                                      PORTABLE_EXAMPLE, RAW_EXAMPLE);
}
