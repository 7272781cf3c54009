#include "chain/config_write.h"

#include "chain/chain.h"
#include "chain/config.h"
#include "chain/values.h"

/* The config, its chains and a chain's list; so each stage has one line. */
enum { BROKEN_LEVELS = 3 };

static cJSON *matrix_to_json(fsc_builder *text, const fsc_matrix *matrix)
{
    cJSON *rows = cJSON_CreateArray();
    for (int y = 0; y < matrix->rows; y++) {
        cJSON *row = fsc_json_add(text, rows, NULL, cJSON_CreateArray());
        for (int x = 0; x < matrix->columns; x++) {
            fsc_json_add(text, row, NULL, fsc_json_number(matrix->values[y * matrix->columns + x]));
        }
    }
    return rows;
}

cJSON *fsc_value_to_json(fsc_builder *text, const fsc_stage *stage, int key)
{
    const fsc_parameter *parameter = fsc_stage_key(stage, key);
    const double value = fsc_stage_value(stage, key);
    if (fsc_stage_label(stage, key)) {
        return cJSON_CreateString(fsc_stage_label(stage, key)->text);
    }
    switch (parameter->type) {
    case FSC_PARAMETER_MATRIX:
        return matrix_to_json(text, &stage->matrix);
    case FSC_PARAMETER_CHOICE:
        return cJSON_CreateString(parameter->choices[(int)value]);
    case FSC_PARAMETER_BOOLEAN:
        return cJSON_CreateBool(value != 0);
    default:
        return fsc_json_number(value);
    }
}

cJSON *fsc_stage_to_json(fsc_builder *text, const fsc_stage *stage, bool with_defaults)
{
    const fsc_filter *filter = &stage->descriptor->filter;
    cJSON *object = cJSON_CreateObject();
    fsc_json_add(text, object, "filter", cJSON_CreateString(filter->name));
    for (int key = 0; key < fsc_stage_key_count(stage); key++) {
        if (!fsc_stage_is_default(stage, key) || (with_defaults && key < filter->parameter_count)) {
            fsc_json_add(text, object, fsc_stage_key(stage, key)->name,
                         fsc_value_to_json(text, stage, key));
        }
    }
    return object;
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
    cJSON *config = cJSON_CreateObject();
    fsc_json_add(&built, config, "version", fsc_json_number(FSC_CONFIG_VERSION));
    cJSON *chains = fsc_json_add(&built, config, "chains", cJSON_CreateObject());
    cJSON *stages = fsc_json_add(&built, chains, name, cJSON_CreateArray());
    for (int stage = 0; stage < chain->length; stage++) {
        fsc_json_add(&built, stages, NULL, fsc_stage_to_json(&built, &chain->stages[stage], true));
    }
    fsc_json_print(&built, config, (fsc_json_style){.broken_levels = BROKEN_LEVELS, .ascii = true});
    fsc_builder_add(&built, "\n");
    return fsc_builder_finish(&built, text, error);
}
