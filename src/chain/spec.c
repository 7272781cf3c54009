/* Chains as one line of text: "box=radius=4:iterations=2,sobel". */
#include <stdlib.h>
#include <string.h>

#include "chain/builder.h"
#include "chain/chain.h"
#include "chain/names.h"
#include "chain/values.h"
#include "chain/wiring.h"
#include "filters/user/filter.h"

static const char spaces[] = " \t\r\n";

static char *trim(char *text)
{
    text += strspn(text, spaces);
    size_t length = strlen(text);
    while (length > 0 && strchr(spaces, text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

/* Cuts off and trims what comes before `separator`. `*rest` becomes what follows the separator, or
 * NULL if there is none. */
static char *split_off(char **rest, char separator)
{
    char *start = *rest;
    *rest = strchr(start, separator);
    if (*rest) {
        *(*rest)++ = '\0';
    }
    return trim(start);
}

/* The key that a value with no name sets. `position` is negative after a named value. */
static fsc_status key_by_position(const fsc_stage *stage, int position, const char *value, int *key,
                                  fsc_error *error)
{
    if (fsc_stage_find_key(stage, value, key, NULL) == FSC_OK) {
        const fsc_parameter *named = fsc_stage_key(stage, *key);
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s needs a value, as in %s=%s", named->name,
                        named->name, named->type == FSC_PARAMETER_BOOLEAN ? "true" : "VALUE");
    }
    if (position < 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "\"%s\" follows a named value, so it needs a name too, as NAME=VALUE",
                        fsc_excerpt_of(value).text);
    }
    const fsc_descriptor *descriptor = stage->descriptor;
    if (position >= descriptor->filter.parameter_count + descriptor->operation.two_inputs) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "there is no parameter left to take \"%s\"",
                        fsc_excerpt_of(value).text);
    }
    *key = position;
    return FSC_OK;
}

/* Values with no name come first, in the order of the filter's parameters and then `with`. */
static fsc_status read_values(fsc_stage *stage, char *rest, fsc_error *error)
{
    unsigned given = 0;
    int position = 0;
    while (rest) {
        char *after_name = split_off(&rest, ':');
        const char *value = split_off(&after_name, '=');
        int key = 0;
        fsc_status status;
        if (after_name) {
            status = fsc_stage_find_key(stage, value, &key, error);
            value = trim(after_name);
            position = -1;
        } else {
            status = key_by_position(stage, position++, value, &key, error);
        }
        if (status == FSC_OK && given & 1U << key) {
            status = fsc_fail(error, FSC_ERROR_CONFIG, "%s is given twice",
                              fsc_stage_key(stage, key)->name);
        }
        if (status == FSC_OK) {
            status = fsc_stage_set_text(stage, key, value, error);
        }
        if (status != FSC_OK) {
            return status;
        }
        given |= 1U << key;
    }
    return fsc_stage_check(stage, error);
}

static fsc_status read_stage(fsc_filter_set *set, fsc_chain *chain, char *text, fsc_error *error)
{
    const int number = chain->length + 1;
    /* After a filter with no values of its own, a key may follow a colon: "invert:as=dark". */
    const char *name = split_off(&text, text[strcspn(text, "=:")] == ':' ? ':' : '=');
    if (fsc_name_compare(name, "none") == 0 && !text) {
        return FSC_OK;
    }
    if (*name == '\0') {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "stage %d names no filter; the empty chain is written \"none\"", number);
    }
    if (strchr("0123456789-.", *name)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "stage %d: \"%s\" is no filter; a comma starts a new stage, so write 1.5 "
                        "for a fraction and 1 2 1/2 4 2/1 2 1 for a matrix",
                        number, fsc_excerpt_of(name).text);
    }
    fsc_stage stage;
    fsc_status status = fsc_stage_start(set, &stage, name, error);
    if (status != FSC_OK) {
        return fsc_fail(error, status, "stage %d: %s", number, error->message);
    }
    status = read_values(&stage, text, error);
    status = status == FSC_OK ? fsc_chain_place(chain, chain->length, &stage, error)
                              : fsc_fail(error, status, "stage %d (%s): %s", number,
                                         stage.descriptor->filter.name, error->message);
    fsc_stages_release(&stage, 1);
    return status;
}

fsc_status fsc_chain_append_with(fsc_filter_set *set, fsc_chain *chain, const char *spec,
                                 fsc_error *error)
{
    if (!chain || !spec) {
        return fsc_fail_null(error, "fsc_chain_append", chain ? "the spec" : "the chain");
    }
    char *copy = strdup(spec);
    if (!copy) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a chain");
    }
    const int length = chain->length;
    fsc_error cause;
    fsc_status status = FSC_OK;
    for (char *rest = copy; rest && status == FSC_OK;) {
        status = read_stage(set, chain, split_off(&rest, ','), &cause);
    }
    free(copy);
    status = status == FSC_OK ? fsc_wiring_check(chain, NULL, &cause) : status;
    if (status != FSC_OK) {
        fsc_chain_truncate(chain, length);
        return fsc_fail(error, status, "%s", cause.message);
    }
    return FSC_OK;
}

fsc_status fsc_chain_append(fsc_chain *chain, const char *spec, fsc_error *error)
{
    return fsc_chain_append_with(NULL, chain, spec, error);
}

fsc_status fsc_chain_parse_with(fsc_filter_set *set, const char *spec, fsc_chain **chain,
                                fsc_error *error)
{
    fsc_status status = fsc_chain_create(chain, error);
    if (status != FSC_OK) {
        return status;
    }
    status = fsc_chain_append_with(set, *chain, spec, error);
    if (status != FSC_OK) {
        fsc_chain_destroy(*chain);
        *chain = NULL;
    }
    return status;
}

fsc_status fsc_chain_parse(const char *spec, fsc_chain **chain, fsc_error *error)
{
    return fsc_chain_parse_with(NULL, spec, chain, error);
}

static void write_value(fsc_builder *text, const fsc_stage *stage, int key)
{
    const fsc_parameter *parameter = fsc_stage_key(stage, key);
    const double value = fsc_stage_value(stage, key);
    if (fsc_stage_label(stage, key)) {
        fsc_builder_add(text, fsc_stage_label(stage, key)->text);
    } else if (parameter->type == FSC_PARAMETER_BOOLEAN) {
        fsc_builder_add(text, value != 0 ? "true" : "false");
    } else if (parameter->type == FSC_PARAMETER_CHOICE) {
        fsc_builder_add(text, parameter->choices[(int)value]);
    } else if (parameter->type == FSC_PARAMETER_MATRIX) {
        const fsc_matrix *matrix = &stage->matrix;
        for (int index = 0; index < matrix->rows * matrix->columns; index++) {
            fsc_builder_add(text, index == 0 ? "" : index % matrix->columns ? " " : "/");
            fsc_builder_add_number(text, matrix->values[index]);
        }
    } else {
        fsc_builder_add_number(text, value);
    }
}

static void write_stage(fsc_builder *text, const fsc_stage *stage)
{
    const char *separator = "=";
    fsc_builder_add(text, stage->descriptor->filter.name);
    for (int key = 0; key < fsc_stage_key_count(stage); key++) {
        if (!fsc_stage_is_default(stage, key)) {
            fsc_builder_add(text, separator);
            fsc_builder_add(text, fsc_stage_key(stage, key)->name);
            fsc_builder_add(text, "=");
            write_value(text, stage, key);
            separator = ":";
        }
    }
}

size_t fsc_chain_format_stage(const fsc_chain *chain, int stage, char *text, size_t size)
{
    fsc_builder builder = fsc_builder_fixed(text, size);
    if (fsc_chain_filter(chain, stage)) {
        write_stage(&builder, &chain->stages[stage]);
    }
    return builder.size;
}

size_t fsc_chain_format(const fsc_chain *chain, char *text, size_t size)
{
    fsc_builder builder = fsc_builder_fixed(text, size);
    if (fsc_chain_length(chain) == 0) {
        fsc_builder_add(&builder, "none");
    }
    for (int stage = 0; stage < fsc_chain_length(chain); stage++) {
        fsc_builder_add(&builder, stage > 0 ? "," : "");
        write_stage(&builder, &chain->stages[stage]);
    }
    return builder.size;
}
