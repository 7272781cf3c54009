/* The JSON Schema of a config, in draft 7, which editors know best. */
#include <string.h>

#include "chain/chain.h"
#include "chain/config.h"
#include "chain/config_write.h"
#include "chain/number.h"
#include "chain/user/set.h"
#include "chain/values.h"
#include "filters/branches.h"

/* Down to a filter's parameters, so that each of those has one line. */
enum { BROKEN_LEVELS = 7 };

#define JSON_TEXT(...) #__VA_ARGS__

/* The parts that never change. The functions below add settings, filters and limits to them. */
/* clang-format off */
static const char config_outline[] = JSON_TEXT({
    "$schema": "http://json-schema.org/draft-07/schema#",
    "title": "filterscope config",
    "allowComments": true,
    "allowTrailingCommas": true,
    "type": "object",
    "additionalProperties": false,
    "properties": {
        "$schema": {"type": "string"},
        "version": {"const": 1},
        "keys": {
            "description": "The key, or keys, of each viewer command that you rebind",
            "type": "object",
            "additionalProperties": {"type": ["string", "array"], "items": {"type": "string"}}
        },
        "chains": {
            "description": "Chains by name; the first is the default",
            "type": "object",
            "propertyNames": {"minLength": 1},
            "additionalProperties": {"type": "array", "items": {"$ref": "#/definitions/stage"}}
        },
        "window": {"type": "object", "additionalProperties": false, "properties": {}}
    },
    "definitions": {
        "stage": {
            "type": "object",
            "required": ["filter"],
            "properties": {"filter": {"enum": []}},
            "allOf": []
        }
    }
});
static const char filter_outline[] = JSON_TEXT({
    "if": {"required": ["filter"], "properties": {"filter": {}}},
    "then": {"additionalProperties": false, "properties": {"filter": {}}}
});
/* clang-format on */

/* The value at `object.first.second`, or NULL. */
static cJSON *member_at(const cJSON *object, const char *first, const char *second)
{
    return cJSON_GetObjectItem(cJSON_GetObjectItem(object, first), second);
}

static void add_string(fsc_builder *text, cJSON *parent, const char *key, const char *string)
{
    fsc_json_add(text, parent, key, cJSON_CreateString(string));
}

static void add_range(fsc_builder *text, cJSON *schema, const fsc_parameter *parameter)
{
    add_string(text, schema, "type",
               parameter->type == FSC_PARAMETER_INTEGER ? "integer" : "number");
    fsc_json_add(text, schema, "minimum", fsc_json_number(parameter->minimum));
    fsc_json_add(text, schema, "maximum", fsc_json_number(parameter->maximum));
}

/* Makes `schema` that of a matrix's rows, or of one row. Returns the schema of its items. */
static cJSON *add_matrix_side(fsc_builder *text, cJSON *schema)
{
    add_string(text, schema, "type", "array");
    fsc_json_add(text, schema, "minItems", fsc_json_number(1));
    fsc_json_add(text, schema, "maxItems", fsc_json_number(FSC_MAX_MATRIX_SIDE));
    return fsc_json_add(text, schema, "items", cJSON_CreateObject());
}

static cJSON *add_property(fsc_builder *text, cJSON *properties, const char *name,
                           const fsc_parameter *parameter)
{
    cJSON *schema = fsc_json_add(text, properties, name, cJSON_CreateObject());
    add_string(text, schema, "description", parameter->help);
    if (parameter->type == FSC_PARAMETER_BOOLEAN) {
        add_string(text, schema, "type", "boolean");
    } else if (parameter->type == FSC_PARAMETER_CHOICE) {
        cJSON *choices = fsc_json_add(text, schema, "enum", cJSON_CreateArray());
        for (const char *const *choice = parameter->choices; *choice; choice++) {
            add_string(text, choices, NULL, *choice);
            double number = 0;
            if (fsc_number_read(*choice, strlen(*choice), &number)) {
                fsc_json_add(text, choices, NULL, fsc_json_number(number));
            }
        }
    } else if (parameter->type == FSC_PARAMETER_MATRIX) {
        add_range(text, add_matrix_side(text, add_matrix_side(text, schema)), parameter);
    } else {
        add_range(text, schema, parameter);
    }
    return schema;
}

static void add_label(fsc_builder *text, cJSON *properties, const fsc_parameter *key)
{
    cJSON *schema = fsc_json_add(text, properties, key->name, cJSON_CreateObject());
    add_string(text, schema, "description", key->help);
    add_string(text, schema, "type", "string");
    add_string(text, schema, "pattern", FSC_LABEL_PATTERN);
}

static void add_settings(fsc_builder *text, cJSON *properties)
{
    cJSON *window = member_at(properties, "window", "properties");
    for (int index = 0; index < FSC_SETTING_COUNT; index++) {
        const fsc_parameter *setting = &fsc_settings[index];
        const char *dot = strchr(setting->name, '.');
        add_property(text, dot ? window : properties, dot ? dot + 1 : setting->name, setting);
    }
}

/* Adds the rule "if a stage names this filter, then it may have these keys". */
static void add_filter(fsc_builder *text, cJSON *rules, const fsc_filter *filter)
{
    cJSON *rule = fsc_json_add(text, rules, NULL, cJSON_Parse(filter_outline));
    cJSON *named = cJSON_GetObjectItem(member_at(rule, "if", "properties"), "filter");
    add_string(text, named, "const", filter->name);
    cJSON *properties = member_at(rule, "then", "properties");
    add_string(text, cJSON_GetObjectItem(properties, "filter"), "description", filter->help);
    const fsc_stage stage = fsc_stage_of(filter);
    for (int key = 0; key < fsc_stage_key_count(&stage); key++) {
        const fsc_parameter *parameter = fsc_stage_key(&stage, key);
        if (fsc_stage_label(&stage, key)) {
            add_label(text, properties, parameter);
        } else {
            cJSON *schema = add_property(text, properties, parameter->name, parameter);
            fsc_json_add(text, schema, "default", fsc_value_to_json(text, &stage, key));
        }
    }
}

static void add_filters(fsc_builder *text, cJSON *stage, const fsc_filter_set *set)
{
    cJSON *names = cJSON_GetObjectItem(member_at(stage, "properties", "filter"), "enum");
    const int built_in = fsc_filter_count();
    for (int index = 0; index < built_in + fsc_filter_set_count(set); index++) {
        const fsc_filter *filter = index < built_in
                                       ? fsc_filter_at(index)
                                       : fsc_filter_set_retain_at(set, index - built_in);
        add_string(text, names, NULL, filter->name);
        add_filter(text, cJSON_GetObjectItem(stage, "allOf"), filter);
        fsc_filter_release(filter);
    }
}

fsc_status fsc_config_schema_with(const fsc_filter_set *set, fsc_text *text, fsc_error *error)
{
    if (!text) {
        return fsc_fail_null(error, "fsc_config_schema", "the result");
    }
    *text = (fsc_text){0};
    fsc_builder built = {0};
    cJSON *schema = cJSON_Parse(config_outline);
    cJSON *properties = cJSON_GetObjectItem(schema, "properties");
    fsc_json_add(&built, member_at(properties, "chains", "additionalProperties"), "maxItems",
                 fsc_json_number(FSC_MAX_STAGES));
    add_settings(&built, properties);
    add_filters(&built, member_at(schema, "definitions", "stage"), set);
    fsc_json_print(&built, schema, (fsc_json_style){.broken_levels = BROKEN_LEVELS, .ascii = true});
    fsc_builder_add(&built, "\n");
    return fsc_builder_finish(&built, text, error);
}

fsc_status fsc_config_schema(fsc_text *text, fsc_error *error)
{
    return fsc_config_schema_with(NULL, text, error);
}
