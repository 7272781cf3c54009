/* The JSON Schema of a config, in draft 7, which editors know best. */
#include <string.h>

#include "chain/chain.h"
#include "chain/config.h"
#include "chain/config_write.h"
#include "chain/values.h"

static void write_range(fsc_builder *text, const char *type, const fsc_parameter *parameter)
{
    fsc_builder_add(text, "\"type\": ");
    fsc_write_string(text, type, true);
    fsc_builder_add(text, ", \"minimum\": ");
    fsc_builder_add_number(text, parameter->minimum);
    fsc_builder_add(text, ", \"maximum\": ");
    fsc_builder_add_number(text, parameter->maximum);
}

/* Leaves the object open. */
static void write_property(fsc_builder *text, const char *name, const fsc_parameter *parameter)
{
    fsc_write_string(text, name, true);
    fsc_builder_add(text, ": {\"description\": ");
    fsc_write_string(text, parameter->help, true);
    fsc_builder_add(text, ", ");
    switch (parameter->type) {
    case FSC_PARAMETER_BOOLEAN:
        fsc_builder_add(text, "\"type\": \"boolean\"");
        break;
    case FSC_PARAMETER_CHOICE:
        for (int index = 0; parameter->choices[index]; index++) {
            fsc_builder_add(text, index > 0 ? ", " : "\"enum\": [");
            fsc_write_string(text, parameter->choices[index], true);
        }
        fsc_builder_add(text, "]");
        break;
    case FSC_PARAMETER_MATRIX:
        for (int level = 0; level < 2; level++) {
            fsc_builder_add(text, "\"type\": \"array\", \"minItems\": 1, \"maxItems\": ");
            fsc_builder_add_number(text, FSC_MAX_MATRIX_SIDE);
            fsc_builder_add(text, ", \"items\": {");
        }
        write_range(text, "number", parameter);
        fsc_builder_add(text, "}}");
        break;
    default:
        write_range(text, parameter->type == FSC_PARAMETER_REAL ? "number" : "integer", parameter);
    }
}

/* The settings whose names are `prefix` and one more word. */
static void write_settings(fsc_builder *text, const char *prefix, const char *indent)
{
    const char *separator = "";
    for (int index = 0; index < FSC_SETTING_COUNT; index++) {
        const char *name = fsc_settings[index].name;
        if (strncmp(name, prefix, strlen(prefix)) == 0 && !strchr(name + strlen(prefix), '.')) {
            fsc_builder_add(text, separator);
            fsc_builder_add(text, indent);
            write_property(text, name + strlen(prefix), &fsc_settings[index]);
            fsc_builder_add(text, "}");
            separator = ",\n";
        }
    }
}

static void write_filter(fsc_builder *text, const fsc_filter *filter)
{
    fsc_stage stage;
    fsc_stage_start(&stage, filter->name, NULL);
    fsc_builder_add(text, "        {\n          \"if\": {\"required\": [\"filter\"], "
                          "\"properties\": {\"filter\": {\"const\": ");
    fsc_write_string(text, filter->name, true);
    fsc_builder_add(text, "}}},\n          \"then\": {\"additionalProperties\": false, "
                          "\"properties\": {\n            \"filter\": {\"description\": ");
    fsc_write_string(text, filter->help, true);
    for (int key = 0; key < fsc_stage_key_count(&stage); key++) {
        const fsc_parameter *parameter = fsc_stage_key(&stage, key);
        fsc_builder_add(text, "},\n            ");
        write_property(text, parameter->name, parameter);
        fsc_builder_add(text, ", \"default\": ");
        fsc_write_value(text, &stage, key);
    }
    fsc_builder_add(text, "}\n          }}\n        }");
}

static void write_stage_definition(fsc_builder *text)
{
    fsc_builder_add(text, "    \"stage\": {\n"
                          "      \"type\": \"object\",\n"
                          "      \"required\": [\"filter\"],\n"
                          "      \"properties\": {\"filter\": {\"enum\": [");
    for (int index = 0; index < fsc_filter_count(); index++) {
        fsc_builder_add(text, index > 0 ? ", " : "");
        fsc_write_string(text, fsc_filter_at(index)->name, true);
    }
    fsc_builder_add(text, "]}},\n      \"allOf\": [\n");
    for (int index = 0; index < fsc_filter_count(); index++) {
        fsc_builder_add(text, index > 0 ? ",\n" : "");
        write_filter(text, fsc_filter_at(index));
    }
    fsc_builder_add(text, "\n      ]\n    }\n");
}

static const char opening[] =
    "{\n"
    "  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
    "  \"title\": \"filterscope config\",\n"
    "  \"allowComments\": true,\n"
    "  \"allowTrailingCommas\": true,\n"
    "  \"type\": \"object\",\n"
    "  \"additionalProperties\": false,\n"
    "  \"properties\": {\n"
    "    \"$schema\": {\"type\": \"string\"},\n"
    "    \"version\": {\"const\": 1},\n"
    "    \"keys\": {\n"
    "      \"description\": \"The key, or keys, of each viewer command that you rebind\",\n"
    "      \"type\": \"object\",\n"
    "      \"additionalProperties\": {\"type\": [\"string\", \"array\"], "
    "\"items\": {\"type\": \"string\"}}\n"
    "    },\n"
    "    \"chains\": {\n"
    "      \"description\": \"Chains by name; the first is the default\",\n"
    "      \"type\": \"object\",\n"
    "      \"propertyNames\": {\"minLength\": 1},\n"
    "      \"additionalProperties\": {\"type\": \"array\", "
    "\"items\": {\"$ref\": \"#/definitions/stage\"}, \"maxItems\": ";

fsc_status fsc_config_schema(fsc_text *text, fsc_error *error)
{
    if (!text) {
        return fsc_fail_null(error, __func__, "the result");
    }
    *text = (fsc_text){0};
    fsc_builder built = {0};
    fsc_builder_add(&built, opening);
    fsc_builder_add_number(&built, FSC_MAX_STAGES);
    fsc_builder_add(&built, "}\n    },\n");
    write_settings(&built, "", "    ");
    fsc_builder_add(&built, ",\n    \"window\": {\"type\": \"object\", "
                            "\"additionalProperties\": false, \"properties\": {\n");
    write_settings(&built, "window.", "      ");
    fsc_builder_add(&built, "\n    }}\n  },\n  \"definitions\": {\n");
    write_stage_definition(&built);
    fsc_builder_add(&built, "  }\n}\n");
    return fsc_builder_finish(&built, text, error);
}
