#include "chain/config_reader.h"

#include <stdio.h>

#include "chain/values.h"

fsc_value_words fsc_reader_describe(fsc_config_reader *read, const fsc_json_node *node)
{
    fsc_value_words found;
    const fsc_excerpt text =
        fsc_excerpt_of_bytes(read->json->text.bytes + node->start, node->end - node->start);
    snprintf(found.text, sizeof found.text, "%s%s", cJSON_IsString(node->value) ? "the text " : "",
             cJSON_IsArray(node->value)    ? "a list"
             : cJSON_IsObject(node->value) ? "an object"
                                           : text.text);
    read->line = node->line;
    return found;
}

fsc_status fsc_reader_refuse(fsc_config_reader *read, const fsc_json_node *node, const char *what,
                             const char *wanted)
{
    fsc_fail(read->error, FSC_ERROR_CONFIG, "%s must be %s, not %s", what, wanted,
             fsc_reader_describe(read, node).text);
    return FSC_ERROR_CONFIG;
}

fsc_status fsc_reader_check_object(fsc_config_reader *read, const fsc_json_node *node,
                                   const char *what, const char *example, bool any_case)
{
    if (!cJSON_IsObject(node->value)) {
        return fsc_reader_refuse(read, node, what, example);
    }
    read->line = node->line;
    return fsc_json_check_keys(node, any_case, &read->line, read->error);
}

fsc_status fsc_reader_scalar(fsc_config_reader *read, const fsc_json_node *node,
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
    return fsc_parameter_refuse(parameter, fsc_reader_describe(read, node).text, read->error);
}
