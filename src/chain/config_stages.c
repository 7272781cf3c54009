#include "chain/config_stages.h"

#include <stdlib.h>
#include <string.h>

#include "chain/chain.h"
#include "chain/config.h"
#include "chain/number.h"
#include "chain/user/file.h"
#include "chain/values.h"
#include "chain/wiring.h"
#include "filters/user/filter.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

static fsc_status read_row(fsc_config_reader *read, const fsc_json_node *row,
                           const fsc_parameter *parameter, fsc_matrix_reader *matrix)
{
    if (!cJSON_IsArray(row->value)) {
        return fsc_reader_refuse(read, row, "each row", "a list of numbers, as in [[1, 2, 1]]");
    }
    read->line = row->line;
    for (const fsc_json_node *cell = row->child; cell; cell = cell->next) {
        double value = 0;
        if (fsc_reader_scalar(read, cell, parameter, &value) != FSC_OK ||
            fsc_matrix_add(matrix, parameter, value, read->error) != FSC_OK) {
            return FSC_ERROR_CONFIG;
        }
    }
    return fsc_matrix_end_row(matrix, parameter, read->error);
}

static fsc_status read_value(fsc_config_reader *read, const fsc_json_node *node, fsc_stage *stage,
                             int key)
{
    const fsc_parameter *parameter = fsc_stage_key(stage, key);
    const bool label = fsc_stage_label(stage, key) != NULL;
    if ((label || parameter->type == FSC_PARAMETER_CHOICE) && cJSON_IsString(node->value)) {
        return fsc_stage_set_text(stage, key, node->value->valuestring, read->error);
    }
    if (label) {
        return fsc_reader_refuse(read, node, parameter->name, "a name in quotes");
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
        const fsc_status status = fsc_reader_scalar(read, node, parameter, &value);
        return status == FSC_OK ? fsc_stage_set(stage, key, value, read->error) : status;
    }
    if (!cJSON_IsArray(node->value)) {
        return fsc_reader_refuse(read, node, parameter->name, "a list of rows, as in [[1, 2, 1]]");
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

static fsc_status refuse_missing_filter(fsc_config_reader *read, const fsc_json_node *node)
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

static fsc_status read_stage(fsc_config_reader *read, const fsc_json_node *node, fsc_stage *stage)
{
    fsc_status status = fsc_reader_check_object(read, node, "a stage",
                                                "an object such as {\"filter\": \"sobel\"}", true);
    if (status != FSC_OK) {
        return status;
    }
    const fsc_json_node *filter = fsc_json_member(node, "filter");
    if (!filter) {
        return refuse_missing_filter(read, node);
    }
    if (!cJSON_IsString(filter->value)) {
        return fsc_reader_refuse(read, filter, "filter", "a filter's name in quotes");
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

static fsc_status check_wiring(fsc_config_reader *read, const char *name, const fsc_json_node *list,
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

static fsc_status read_stages(fsc_config_reader *read, const char *chain_name,
                              const fsc_json_node *list, fsc_chain *chain)
{
    const fsc_excerpt name = fsc_excerpt_of(chain_name);
    read->in_user_stage = false;
    if (!cJSON_IsArray(list->value)) {
        return fsc_fail(read->error, FSC_ERROR_CONFIG,
                        "chain \"%s\" must be a list such as [{\"filter\": \"sobel\"}], not %s",
                        name.text, fsc_reader_describe(read, list).text);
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
static fsc_status read_chain(fsc_config_reader *read, const fsc_json_node *list)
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

fsc_status fsc_reader_chains(fsc_config_reader *read, const fsc_json_node *node)
{
    fsc_status status = fsc_reader_check_object(read, node, "chains",
                                                "an object such as {\"NAME\": [STAGES]}", false);
    for (const fsc_json_node *list = node->child; list && status == FSC_OK; list = list->next) {
        read->line = list->line;
        status = fsc_config_check_name(list->value->string, read->error);
        status = status == FSC_OK ? read_chain(read, list) : status;
    }
    return status;
}

static fsc_status read_again(fsc_filter_set *set, const fsc_named_chain *named, fsc_chain *chain,
                             fsc_error *error)
{
    fsc_json json;
    fsc_config_reader read = {.json = &json, .set = set, .error = error, .line = 1};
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
