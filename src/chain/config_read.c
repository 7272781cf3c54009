#include "chain/config_read.h"

#include <stdlib.h>
#include <string.h>

#include "chain/chain.h"
#include "chain/config.h"
#include "chain/config_stages.h"

static fsc_status read_setting(fsc_config_reader *read, const fsc_json_node *node, int index)
{
    return fsc_reader_scalar(read, node, &fsc_settings[index], &read->config->settings[index]);
}

static fsc_status read_window(fsc_config_reader *read, const fsc_json_node *node)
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
        fsc_reader_check_object(read, node, "window", "an object such as {\"width\": 1280}", true);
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

static fsc_status read_binding(fsc_config_reader *read, const fsc_json_node *node)
{
    const bool list = cJSON_IsArray(node->value);
    const int count = list ? cJSON_GetArraySize(node->value) : 1;
    const char **keys = calloc((size_t)count + 1, sizeof *keys);
    if (!keys) {
        return fsc_fail(read->error, FSC_ERROR_MEMORY, "out of memory for a config");
    }
    fsc_status status = FSC_OK;
    const fsc_json_node *key = list ? node->child : node;
    for (int index = 0; index < count && status == FSC_OK; index++, key = key->next) {
        keys[index] = cJSON_GetStringValue(key->value);
        if (!keys[index]) {
            status = fsc_fail(read->error, FSC_ERROR_CONFIG,
                              "keys: \"%s\" takes a key in quotes, or a list of them, not %s",
                              fsc_excerpt_of(node->value->string).text,
                              fsc_reader_describe(read, key).text);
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

static fsc_status read_keys(fsc_config_reader *read, const fsc_json_node *node)
{
    fsc_status status =
        fsc_reader_check_object(read, node, "keys", "an object such as {\"quit\": \"x\"}", true);
    for (const fsc_json_node *member = node->child; member && status == FSC_OK;
         member = member->next) {
        status = read_binding(read, member);
    }
    return status;
}

static fsc_status read_version(fsc_config_reader *read, const fsc_json_node *node)
{
    if (node && !(cJSON_IsNumber(node->value) && node->value->valuedouble == FSC_CONFIG_VERSION)) {
        return fsc_reader_refuse(read, node, "version",
                                 "1, the only one that this filterscope reads");
    }
    return FSC_OK;
}

static fsc_status read_section(fsc_config_reader *read, const fsc_json_node *node)
{
    enum { CHAINS, VERSION, CONTINUOUS, WINDOW, KEYS, SCHEMA };
    static const char *const names[] = {"chains", "version", "continuous", "window",
                                        "keys",   "$schema", NULL};
    read->line = node->line;
    switch (fsc_name_find(node->value->string, names)) {
    case CHAINS:
        return fsc_reader_chains(read, node);
    case VERSION:
        return FSC_OK;
    case CONTINUOUS:
        return read_setting(read, node, fsc_setting_find("continuous"));
    case WINDOW:
        return read_window(read, node);
    case KEYS:
        return read_keys(read, node);
    case SCHEMA:
        return cJSON_IsString(node->value)
                   ? FSC_OK
                   : fsc_reader_refuse(read, node, "$schema", "a path in quotes");
    default:
        return fsc_name_unknown("key", node->value->string, names, read->error);
    }
}

fsc_status fsc_config_from_json(fsc_filter_set *set, const fsc_json *json, fsc_config **config,
                                fsc_error *error)
{
    fsc_config_reader read = {.json = json, .set = set, .error = error, .line = 1};
    const fsc_json_node *root = json->nodes;
    fsc_status status = fsc_config_create(&read.config, error);
    if (status == FSC_OK) {
        status = fsc_reader_check_object(&read, root, "a config", "an object", true);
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
