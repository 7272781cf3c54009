#include "chain/config_write.h"

#include <stdio.h>

#include "chain/chain.h"
#include "chain/config.h"
#include "chain/values.h"

static void write_escaped(fsc_builder *text, uint32_t character)
{
    uint16_t units[2];
    const int count = fsc_utf16_units(character, units);
    for (int index = 0; index < count; index++) {
        char escape[sizeof "\\uFFFF"];
        snprintf(escape, sizeof escape, "\\u%04x", units[index]);
        fsc_builder_add(text, escape);
    }
}

void fsc_write_string(fsc_builder *text, const char *string, bool ascii)
{
    fsc_builder_add(text, "\"");
    uint32_t character;
    for (int length; *string && (length = fsc_utf8_read(string, &character)); string += length) {
        if (character < ' ' || (character >= 0x7F && (ascii || character < 0xA0))) {
            write_escaped(text, character);
        } else {
            fsc_builder_add(text, character == '"' || character == '\\' ? "\\" : "");
            fsc_builder_add_bytes(text, string, (size_t)length);
        }
    }
    fsc_builder_add(text, "\"");
}

void fsc_write_value(fsc_builder *text, const fsc_stage *stage, int key)
{
    const fsc_parameter *parameter = fsc_stage_key(stage, key);
    const double value = fsc_stage_value(stage, key);
    const fsc_matrix *matrix = &stage->matrix;
    switch (parameter->type) {
    case FSC_PARAMETER_MATRIX:
        for (int index = 0; index < matrix->rows * matrix->columns; index++) {
            fsc_builder_add(text, index == 0 ? "[[" : index % matrix->columns ? ", " : "], [");
            fsc_builder_add_number(text, matrix->values[index]);
        }
        fsc_builder_add(text, "]]");
        break;
    case FSC_PARAMETER_CHOICE:
        fsc_write_string(text, parameter->choices[(int)value], true);
        break;
    case FSC_PARAMETER_BOOLEAN:
        fsc_builder_add(text, value != 0 ? "true" : "false");
        break;
    default:
        fsc_builder_add_number(text, value);
    }
}

void fsc_write_member(fsc_builder *text, const fsc_stage *stage, int key)
{
    fsc_write_string(text, fsc_stage_key(stage, key)->name, true);
    fsc_builder_add(text, ": ");
    fsc_write_value(text, stage, key);
}

void fsc_write_stage(fsc_builder *text, const fsc_stage *stage, bool whole)
{
    const fsc_filter *filter = &stage->descriptor->filter;
    fsc_builder_add(text, "{\"filter\": ");
    fsc_write_string(text, filter->name, true);
    for (int key = 0; key < fsc_stage_key_count(stage); key++) {
        if (!fsc_stage_is_default(stage, key) || (whole && key < filter->parameter_count)) {
            fsc_builder_add(text, ", ");
            fsc_write_member(text, stage, key);
        }
    }
    fsc_builder_add(text, "}");
}

fsc_status fsc_config_format(const char *name, const fsc_chain *chain, fsc_text *text,
                             fsc_error *error)
{
    if (!chain || !text) {
        return fsc_fail_null(error, __func__, chain ? "the result" : "the chain");
    }
    *text = (fsc_text){0};
    const fsc_status status = fsc_config_check_name(name, error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_builder built = {0};
    fsc_builder_add(&built, "{\n  \"version\": 1,\n  \"chains\": {\n    ");
    fsc_write_string(&built, name, true);
    fsc_builder_add(&built, ": [");
    for (int stage = 0; stage < chain->length; stage++) {
        fsc_builder_add(&built, stage > 0 ? ",\n      " : "\n      ");
        fsc_write_stage(&built, &chain->stages[stage], true);
    }
    fsc_builder_add(&built, chain->length > 0 ? "\n    ]\n  }\n}\n" : "]\n  }\n}\n");
    return fsc_builder_finish(&built, text, error);
}
