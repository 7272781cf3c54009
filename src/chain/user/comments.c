#include "chain/user/comments.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "chain/names.h"
#include "chain/number.h"
#include "platform/text.h"

#define EXAMPLE "\"// parameter: int size = 3, 1 to 9, What it does\""

/* These read from `*text`, which ends with "\n", and move it past what they take and any spaces. */
static void skip(const char **text, size_t length)
{
    *text += length;
    *text += strspn(*text, " \t");
}

static bool take(const char **text, const char *wanted)
{
    const bool found = strncmp(*text, wanted, strlen(wanted)) == 0;
    skip(text, found ? strlen(wanted) : 0);
    return found;
}

static fsc_token take_word(const char **text)
{
    const fsc_token word = {*text, fsc_word_length(*text), 0};
    skip(text, (size_t)word.length);
    return word;
}

/* C's suffix for a float is allowed. */
static bool take_number(const char **text, double *value)
{
    const size_t length = strspn(*text, "0123456789+-.eE");
    const bool found = fsc_number_read(*text, length, value);
    if (found) {
        *value += 0.0; /* which turns -0 into 0 */
        skip(text, length + ((*text)[length] == 'f' || (*text)[length] == 'F'));
    }
    return found;
}

static void take_help(const char *text, char help[FSC_USER_HELP_SIZE])
{
    size_t length = strcspn(text, "\n");
    length = length < FSC_USER_HELP_SIZE ? length : os_utf8_boundary(text, FSC_USER_HELP_SIZE - 1);
    while (length > 0 && strchr(" \t", text[length - 1])) {
        length--;
    }
    for (size_t index = 0; index < length; index++) {
        help[index] = (char)(text[index] == '\t' ? ' ' : text[index]);
    }
    help[length] = '\0';
    os_text_make_printable(help);
}

/* What follows "// KEYWORD:", or NULL if it is another comment. */
static const char *after_keyword(const fsc_token *comment, const char *keyword)
{
    const char *text = comment->start;
    skip(&text, strspn(text, "/"));
    return take(&text, keyword) && take(&text, ":") ? text : NULL;
}

int fsc_parameter_named_by(const fsc_user_filter *filter, const fsc_token *name)
{
    for (int index = 0; index < filter->code.parameter_count; index++) {
        const char *known = filter->parameter_names[index].text;
        if (strlen(known) == (size_t)name->length &&
            os_compare_start_ignoring_case(known, name->start, (size_t)name->length) == 0) {
            return index;
        }
    }
    return -1;
}

static fsc_status read_name(const char **text, const fsc_user_filter *filter, fsc_label *label,
                            fsc_error *error)
{
    static const char *const stage_keys[] = {"filter", "enabled", "as", "from", "with", NULL};
    const fsc_token name = take_word(text);
    if (name.length == 0 || name.length > FSC_MAX_NAME_LENGTH || *name.start <= '9') {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "a parameter needs a name of up to %d letters, digits and \"_\", as in %s",
                        FSC_MAX_NAME_LENGTH, EXAMPLE);
    }
    memcpy(label->text, name.start, (size_t)name.length);
    if (fsc_name_find(label->text, stage_keys) >= 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "every stage has the key \"%s\", so a parameter needs another name",
                        label->text);
    }
    return fsc_parameter_named_by(filter, &name) < 0
               ? FSC_OK
               : fsc_fail(error, FSC_ERROR_CONFIG, "there is already a parameter \"%s\"",
                          label->text);
}

static fsc_status read_boolean(const char **text, fsc_parameter *parameter, fsc_error *error)
{
    const bool assigned = take(text, "=");
    const fsc_token value = take_word(text);
    parameter->initial = fsc_token_is_any(&value, "true 1");
    parameter->maximum = parameter->step = 1;
    return assigned && fsc_token_is_any(&value, "false true 0 1")
               ? FSC_OK
               : fsc_fail(error, FSC_ERROR_CONFIG, "%s needs \"= true\" or \"= false\"",
                          parameter->name);
}

static bool is_int(double value)
{
    return value == floor(value) && value >= INT_MIN && value <= INT_MAX;
}

static fsc_status read_numbers(const char **text, fsc_parameter *parameter, fsc_error *error)
{
    const char *name = parameter->name;
    if (!take(text, "=") || !take_number(text, &parameter->initial)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s needs a first value, as in %s", name, EXAMPLE);
    }
    if (!take(text, ",") || !take_number(text, &parameter->minimum) || !take(text, "to") ||
        !take_number(text, &parameter->maximum)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s needs its limits after its value, as in %s",
                        name, EXAMPLE);
    }
    const double least = parameter->minimum;
    const double most = parameter->maximum;
    const bool whole = parameter->type == FSC_PARAMETER_INTEGER;
    if (whole && !(is_int(parameter->initial) && is_int(least) && is_int(most))) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "%s is an int, so its value and limits must be whole numbers that fit one",
                        name);
    }
    if (fabs(least) > FLT_MAX || fabs(most) > FLT_MAX) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "the limits of %s are too large for a float",
                        name);
    }
    if (least >= most) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "the first limit of %s must be below the second",
                        name);
    }
    if (parameter->initial < least || parameter->initial > most) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s starts at %s, which is not from %s to %s",
                        name, fsc_number_write(parameter->initial).text,
                        fsc_number_write(least).text, fsc_number_write(most).text);
    }
    /* The power of ten that crosses the range in 20 to 200 steps. */
    parameter->step = whole ? 1 : pow(10, floor(log10(fmax((most - least) / 20, FLT_MIN))));
    return FSC_OK;
}

static fsc_status read_parameter(const char *text, fsc_user_filter *filter, fsc_error *error)
{
    const int index = filter->code.parameter_count;
    if (index == FSC_MAX_PARAMETERS) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "a filter may have at most %d parameters",
                        FSC_MAX_PARAMETERS);
    }
    const fsc_token type = take_word(&text);
    if (!fsc_token_is_any(&type, "int float bool")) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "a parameter starts with its type, int, float or bool, as in %s", EXAMPLE);
    }
    fsc_parameter *parameter = &filter->parameters[index];
    parameter->name = filter->parameter_names[index].text;
    parameter->help = filter->parameter_help[index];
    parameter->type = fsc_token_is(&type, "int")     ? FSC_PARAMETER_INTEGER
                      : fsc_token_is(&type, "float") ? FSC_PARAMETER_REAL
                                                     : FSC_PARAMETER_BOOLEAN;
    fsc_status status = read_name(&text, filter, &filter->parameter_names[index], error);
    if (status == FSC_OK) {
        status = parameter->type == FSC_PARAMETER_BOOLEAN ? read_boolean(&text, parameter, error)
                                                          : read_numbers(&text, parameter, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    if (*text != '\n' && !take(&text, ",")) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "a comma must come before \"%s\", as in %s",
                        fsc_excerpt_of_bytes(text, strcspn(text, "\n")).text, EXAMPLE);
    }
    take_help(*text == '\n' ? parameter->name : text, filter->parameter_help[index]);
    filter->code.parameter_count++;
    return FSC_OK;
}

static fsc_status read_reach(const char *text, fsc_user_filter *filter, fsc_error *error)
{
    const fsc_excerpt written = fsc_excerpt_of_bytes(text, strcspn(text, "\n"));
    const fsc_token word = take_word(&text);
    double number = 0;
    filter->reach_parameter = fsc_parameter_named_by(filter, &word);
    if (fsc_number_read(word.start, (size_t)word.length, &number) && number <= FSC_LARGEST_REACH) {
        filter->reach = (int)number;
    }
    const bool ended = *text == '\n' || take(&text, ",") || take(&text, "//");
    if (!ended || (filter->reach_parameter < 0 && filter->reach == FSC_HALO_WHOLE_FRAME)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "reach must be a parameter's name or a whole number from 0 to %d, not "
                        "\"%s\"; with no such line the filter may read anywhere",
                        FSC_LARGEST_REACH, written.text);
    }
    return FSC_OK;
}

fsc_status fsc_read_comments(const fsc_source *source, fsc_user_filter *filter, fsc_error *error)
{
    const fsc_token *reach = NULL;
    fsc_error cause;
    for (const fsc_token *comment = source->comments.tokens; comment->length > 0; comment++) {
        const char *parameter = after_keyword(comment, "parameter");
        if (parameter && read_parameter(parameter, filter, &cause) != FSC_OK) {
            return fsc_source_fail(source, comment->line, error, "%s", cause.message);
        }
        if (after_keyword(comment, "reach")) {
            if (reach) {
                return fsc_source_fail(source, comment->line, error,
                                       "the reach is already given on line %d", reach->line);
            }
            reach = comment;
        } else if (!parameter && comment->line == 1) {
            take_help(comment->start + strspn(comment->start, "/ \t"), filter->help);
        }
    }
    if (!*filter->help) {
        (void)snprintf(filter->help, sizeof filter->help, "Your own filter");
    }
    if (reach && read_reach(after_keyword(reach, "reach"), filter, &cause) != FSC_OK) {
        return fsc_source_fail(source, reach->line, error, "%s", cause.message);
    }
    return FSC_OK;
}
