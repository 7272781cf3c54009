#include "chain/config_read.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "chain/chain.h"
#include "chain/config.h"
#include "chain/names.h"
#include "chain/number.h"
#include "chain/user/file.h"
#include "chain/values.h"
#include "chain/wiring.h"
#include "filters/user/filter.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

typedef struct reader {
    const fsc_json *json;
    fsc_filter_set *set;
    fsc_config *config;
    fsc_error *error;
    int line;           /* of the value last looked at, which a failure's message names */
    bool in_user_stage; /* that value is in a stage whose filter could be a loaded one */
} reader;

typedef struct description {
    char text[sizeof(fsc_excerpt) + 32];
} description;

/* A value in a message's words, such as `a list` or `the text "5"`. Notes its line too. */
static description describe(reader *read, const fsc_json_node *node)
{
    description found;
    const fsc_excerpt text =
        fsc_excerpt_of_bytes(read->json->text.bytes + node->start, node->end - node->start);
    snprintf(found.text, sizeof found.text, "%s%s", cJSON_IsString(node->value) ? "the text " : "",
             cJSON_IsArray(node->value)    ? "a list"
             : cJSON_IsObject(node->value) ? "an object"
                                           : text.text);
    read->line = node->line;
    return found;
}

static fsc_status refuse(reader *read, const fsc_json_node *node, const char *what,
                         const char *wanted)
{
    fsc_fail(read->error, FSC_ERROR_CONFIG, "%s must be %s, not %s", what, wanted,
             describe(read, node).text);
    return FSC_ERROR_CONFIG;
}

/* Refuses anything but an object with no repeated key. */
static fsc_status check_object(reader *read, const fsc_json_node *node, const char *what,
                               const char *example, bool any_case)
{
    if (!cJSON_IsObject(node->value)) {
        return refuse(read, node, what, example);
    }
    read->line = node->line;
    return fsc_json_check_keys(node, any_case, &read->line, read->error);
}

static fsc_status read_scalar(reader *read, const fsc_json_node *node,
                              const fsc_parameter *parameter, double *value)
{
    const bool boolean = parameter->type == FSC_PARAMETER_BOOLEAN;
    const bool numeric = !boolean && parameter->type != FSC_PARAMETER_CHOICE;
    if (boolean && cJSON_IsBool(node->value)) {
        *value = cJSON_IsTrue(node->value);
        return FSC_OK;
    }
    if (numeric && cJSON_IsNumber(node->value) &&
        fsc_parameter_check(parameter, node->value->valuedouble, NULL) == FSC_OK) {
        *value = node->value->valuedouble;
        return FSC_OK;
    }
    return fsc_parameter_refuse(parameter, describe(read, node).text, read->error);
}

static fsc_status read_row(reader *read, const fsc_json_node *row, const fsc_parameter *parameter,
                           fsc_matrix_reader *matrix)
{
    if (!cJSON_IsArray(row->value)) {
        return refuse(read, row, "each row", "a list of numbers, as in [[1, 2, 1]]");
    }
    read->line = row->line;
    for (const fsc_json_node *cell = row->child; cell; cell = cell->next) {
        double value = 0;
        if (read_scalar(read, cell, parameter, &value) != FSC_OK ||
            fsc_matrix_add(matrix, parameter, value, read->error) != FSC_OK) {
            return FSC_ERROR_CONFIG;
        }
    }
    return fsc_matrix_end_row(matrix, parameter, read->error);
}

static fsc_status read_value(reader *read, const fsc_json_node *node, fsc_stage *stage, int key)
{
    const fsc_parameter *parameter = fsc_stage_key(stage, key);
    const bool label = fsc_stage_label(stage, key) != NULL;
    if ((label || parameter->type == FSC_PARAMETER_CHOICE) && cJSON_IsString(node->value)) {
        return fsc_stage_set_text(stage, key, node->value->valuestring, read->error);
    }
    if (label) {
        return refuse(read, node, parameter->name, "a name in quotes");
    }
    if (parameter->type == FSC_PARAMETER_CHOICE && cJSON_IsNumber(node->value)) {
        /* A choice that is named by a number, as convert's 16 is, needs no quotes. */
        const int choice =
            fsc_name_find(fsc_number_write(node->value->valuedouble).text, parameter->choices);
        if (choice >= 0) {
            return fsc_stage_set(stage, key, choice, read->error);
        }
    }
    if (parameter->type != FSC_PARAMETER_MATRIX) {
        double value = 0;
        const fsc_status status = read_scalar(read, node, parameter, &value);
        return status == FSC_OK ? fsc_stage_set(stage, key, value, read->error) : status;
    }
    if (!cJSON_IsArray(node->value)) {
        return refuse(read, node, parameter->name, "a list of rows, as in [[1, 2, 1]]");
    }
    fsc_matrix_reader matrix = {0};
    for (const fsc_json_node *row = node->child; row; row = row->next) {
        if (read_row(read, row, parameter, &matrix) != FSC_OK) {
            return FSC_ERROR_CONFIG;
        }
    }
    read->line = node->line;
    return fsc_stage_set_matrix(stage, key, &matrix.matrix, read->error);
}

static fsc_status refuse_missing_filter(reader *read, const fsc_json_node *node)
{
    static const char *const wanted[] = {"filter", NULL};
    for (const fsc_json_node *member = node->child; member; member = member->next) {
        if (os_similar_name(member->value->string, wanted)) {
            return fsc_name_unknown("key", member->value->string, wanted, read->error);
        }
    }
    return fsc_fail(read->error, FSC_ERROR_CONFIG,
                    "the key \"filter\" is missing; a stage looks like {\"filter\": \"sobel\"}");
}

static fsc_status read_stage(reader *read, const fsc_json_node *node, fsc_stage *stage)
{
    fsc_status status =
        check_object(read, node, "a stage", "an object such as {\"filter\": \"sobel\"}", true);
    if (status != FSC_OK) {
        return status;
    }
    const fsc_json_node *filter = fsc_json_member(node, "filter");
    if (!filter) {
        return refuse_missing_filter(read, node);
    }
    if (!cJSON_IsString(filter->value)) {
        return refuse(read, filter, "filter", "a filter's name in quotes");
    }
    read->line = filter->line;
    read->in_user_stage = read->set && fsc_could_name_user_filter(filter->value->valuestring);
    status = fsc_stage_start(read->set, stage, filter->value->valuestring, read->error);
    for (const fsc_json_node *member = node->child; member && status == FSC_OK;
         member = member->next) {
        if (member != filter) {
            int key = 0;
            read->line = member->line;
            status = fsc_stage_find_key(stage, member->value->string, &key, read->error);
            status = status == FSC_OK ? read_value(read, member, stage, key) : status;
        }
    }
    if (status != FSC_OK) {
        return status;
    }
    read->line = node->line;
    read->in_user_stage = false;
    return fsc_stage_check(stage, read->error);
}

static fsc_status check_wiring(reader *read, const char *name, const fsc_json_node *list,
                               const fsc_chain *chain)
{
    int culprit = 0;
    const fsc_status status = fsc_wiring_check(chain, &culprit, read->error);
    if (status == FSC_OK) {
        return FSC_OK;
    }
    for (const fsc_json_node *node = list->child; node && culprit-- >= 0; node = node->next) {
        read->line = node->line;
    }
    return fsc_fail(read->error, status, "chain \"%s\", %s", name, read->error->message);
}

static fsc_status read_stages(reader *read, const char *chain_name, const fsc_json_node *list,
                              fsc_chain *chain)
{
    const fsc_excerpt name = fsc_excerpt_of(chain_name);
    read->in_user_stage = false;
    if (!cJSON_IsArray(list->value)) {
        return fsc_fail(read->error, FSC_ERROR_CONFIG,
                        "chain \"%s\" must be a list such as [{\"filter\": \"sobel\"}], not %s",
                        name.text, describe(read, list).text);
    }
    for (const fsc_json_node *node = list->child; node; node = node->next) {
        fsc_stage stage = {0};
        fsc_status status = read_stage(read, node, &stage);
        if (status == FSC_OK) {
            status = fsc_chain_place(chain, chain->length, &stage, read->error);
        }
        if (status != FSC_OK) {
            const fsc_descriptor *known = stage.descriptor;
            fsc_fail(read->error, status, "chain \"%s\", stage %d%s%s%s: %s", name.text,
                     chain->length + 1, known ? " (" : "", known ? known->filter.name : "",
                     known ? ")" : "", read->error->message);
        }
        fsc_stages_release(&stage, 1);
        if (status != FSC_OK) {
            return status;
        }
    }
    return check_wiring(read, name.text, list, chain);
}

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a config");
}

/* A fault that loading a filter could mend makes only this chain unavailable. */
static fsc_status read_chain(reader *read, const fsc_json_node *list)
{
    fsc_chain chain = {0};
    fsc_named_chain named = {list->value->string, (char *)read->json->source, &chain, NULL,
                             list->line};
    fsc_status status = read_stages(read, named.name, list, &chain);
    if (status != FSC_OK && status != FSC_ERROR_MEMORY && read->in_user_stage &&
        cJSON_GetArraySize(list->value) <= FSC_MAX_STAGES) {
        named.chain = NULL;
        named.list = os_path_format("{\"\": %.*s}", (int)(list->end - list->start),
                                    read->json->text.bytes + list->start);
        status = named.list ? FSC_OK : out_of_memory(read->error);
    }
    if (status == FSC_OK) {
        status = fsc_config_add_chain(read->config, &named, read->error);
    }
    fsc_chain_truncate(&chain, 0);
    free(chain.stages);
    free(named.list);
    return status;
}

static fsc_status read_chains(reader *read, const fsc_json_node *node)
{
    fsc_status status =
        check_object(read, node, "chains", "an object such as {\"NAME\": [STAGES]}", false);
    for (const fsc_json_node *list = node->child; list && status == FSC_OK; list = list->next) {
        read->line = list->line;
        status = fsc_config_check_name(list->value->string, read->error);
        status = status == FSC_OK ? read_chain(read, list) : status;
    }
    return status;
}

static fsc_status read_setting(reader *read, const fsc_json_node *node, int index)
{
    return read_scalar(read, node, &fsc_settings[index], &read->config->settings[index]);
}

static fsc_status read_window(reader *read, const fsc_json_node *node)
{
    static const char prefix[] = "window.";
    const char *names[FSC_SETTING_COUNT + 1] = {NULL};
    int settings[FSC_SETTING_COUNT] = {0};
    for (int index = 0, count = 0; index < FSC_SETTING_COUNT; index++) {
        if (strncmp(fsc_settings[index].name, prefix, strlen(prefix)) == 0) {
            names[count] = fsc_settings[index].name + strlen(prefix);
            settings[count++] = index;
        }
    }
    fsc_status status =
        check_object(read, node, "window", "an object such as {\"width\": 1280}", true);
    for (const fsc_json_node *member = node->child; member && status == FSC_OK;
         member = member->next) {
        const int found = fsc_name_find(member->value->string, names);
        read->line = member->line;
        status = found < 0
                     ? fsc_name_unknown("window key", member->value->string, names, read->error)
                     : read_setting(read, member, settings[found]);
    }
    return status;
}

static fsc_status read_binding(reader *read, const fsc_json_node *node)
{
    const bool list = cJSON_IsArray(node->value);
    const int count = list ? cJSON_GetArraySize(node->value) : 1;
    const char **keys = calloc((size_t)count + 1, sizeof *keys);
    if (!keys) {
        return out_of_memory(read->error);
    }
    fsc_status status = FSC_OK;
    const fsc_json_node *key = list ? node->child : node;
    for (int index = 0; index < count && status == FSC_OK; index++, key = key->next) {
        keys[index] = cJSON_GetStringValue(key->value);
        if (!keys[index]) {
            status = fsc_fail(read->error, FSC_ERROR_CONFIG,
                              "keys: \"%s\" takes a key in quotes, or a list of them, not %s",
                              fsc_excerpt_of(node->value->string).text, describe(read, key).text);
        }
    }
    if (status == FSC_OK) {
        fsc_error place; /* made as a message is, so that a long path leaves room for the line */
        fsc_fail(&place, FSC_OK, "%s, line %d", read->json->source, node->line);
        const fsc_binding binding = {node->value->string, keys, place.message};
        status = fsc_config_add_binding(read->config, &binding, read->error);
    }
    free(keys);
    return status;
}

static fsc_status read_keys(reader *read, const fsc_json_node *node)
{
    fsc_status status =
        check_object(read, node, "keys", "an object such as {\"quit\": \"x\"}", true);
    for (const fsc_json_node *member = node->child; member && status == FSC_OK;
         member = member->next) {
        status = read_binding(read, member);
    }
    return status;
}

static fsc_status read_version(reader *read, const fsc_json_node *node)
{
    if (node && !(cJSON_IsNumber(node->value) && node->value->valuedouble == FSC_CONFIG_VERSION)) {
        return refuse(read, node, "version", "1, the only one that this filterscope reads");
    }
    return FSC_OK;
}

static fsc_status read_section(reader *read, const fsc_json_node *node)
{
    enum { CHAINS, VERSION, CONTINUOUS, WINDOW, KEYS, SCHEMA };
    static const char *const names[] = {"chains", "version", "continuous", "window",
                                        "keys",   "$schema", NULL};
    read->line = node->line;
    switch (fsc_name_find(node->value->string, names)) {
    case CHAINS:
        return read_chains(read, node);
    case VERSION:
        return FSC_OK;
    case CONTINUOUS:
        return read_setting(read, node, fsc_setting_find("continuous"));
    case WINDOW:
        return read_window(read, node);
    case KEYS:
        return read_keys(read, node);
    case SCHEMA:
        return cJSON_IsString(node->value) ? FSC_OK
                                           : refuse(read, node, "$schema", "a path in quotes");
    default:
        return fsc_name_unknown("key", node->value->string, names, read->error);
    }
}

fsc_status fsc_config_from_json(fsc_filter_set *set, const fsc_json *json, fsc_config **config,
                                fsc_error *error)
{
    reader read = {.json = json, .set = set, .error = error, .line = 1};
    const fsc_json_node *root = json->nodes;
    fsc_status status = fsc_config_create(&read.config, error);
    if (status == FSC_OK) {
        status = check_object(&read, root, "a config", "an object", true);
    }
    /* The version comes first, because it explains any other fault in a newer file. */
    if (status == FSC_OK) {
        status = read_version(&read, fsc_json_member(root, "version"));
    }
    for (const fsc_json_node *node = root->child; node && status == FSC_OK; node = node->next) {
        status = read_section(&read, node);
    }
    if (status == FSC_OK) {
        status = fsc_config_index(read.config, error);
    }
    if (status != FSC_OK) {
        fsc_config_destroy(read.config);
        return fsc_json_fail_at(json, read.line, error);
    }
    *config = read.config;
    return FSC_OK;
}

fsc_status fsc_config_parse_with(fsc_filter_set *set, const void *bytes, size_t size,
                                 const char *source, fsc_config **config, fsc_error *error)
{
    if (!config || (!bytes && size > 0)) {
        return fsc_fail_null(error, "fsc_config_parse", config ? "the bytes" : "the result");
    }
    *config = NULL;
    fsc_json json;
    fsc_error cause;
    fsc_status status = fsc_json_read(bytes, size, source ? source : "config", &json, &cause);
    if (status == FSC_OK) {
        status = fsc_config_from_json(set, &json, config, &cause);
    }
    fsc_json_destroy(&json);
    return status == FSC_OK ? FSC_OK : fsc_fail(error, status, "%s", cause.message);
}

fsc_status fsc_config_parse(const void *bytes, size_t size, const char *source, fsc_config **config,
                            fsc_error *error)
{
    return fsc_config_parse_with(NULL, bytes, size, source, config, error);
}

static fsc_status read_again(fsc_filter_set *set, const fsc_named_chain *named, fsc_chain *chain,
                             fsc_error *error)
{
    fsc_json json;
    reader read = {.json = &json, .set = set, .error = error, .line = 1};
    fsc_status status =
        fsc_json_read(named->list, strlen(named->list), named->source, &json, error);
    if (status == FSC_OK && read_stages(&read, named->name, json.nodes->child, chain) != FSC_OK) {
        status = fsc_json_fail_at(&json, named->line + read.line - 1, error);
    }
    fsc_json_destroy(&json);
    return status;
}

fsc_status fsc_config_copy_chain(fsc_filter_set *set, const fsc_config *config, int index,
                                 fsc_chain **chain, fsc_error *error)
{
    if (!chain || !fsc_config_chain_name(config, index)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "copying needs one of a config's chains, and a place");
    }
    const fsc_named_chain *named = &config->chains[index];
    if (named->chain) {
        return fsc_chain_clone(named->chain, chain, error);
    }
    fsc_error cause;
    if (fsc_chain_create(chain, &cause) == FSC_OK &&
        read_again(set, named, *chain, &cause) == FSC_OK) {
        return FSC_OK;
    }
    fsc_chain_destroy(*chain);
    *chain = NULL;
    return fsc_fail(error, cause.status, "%s", cause.message);
}
