#include "chain/json/read.h"

#include <stdlib.h>
#include <string.h>

#include "chain/names.h"
#include "platform/c_locale.h"

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a config");
}

/* Gives `node` and its descendants their cJSON values and links. Both trees are in the order of the
 * text, so one walk pairs them. Returns the first node that is left. */
static fsc_json_node *link_nodes(fsc_json_node *node, const cJSON *value)
{
    fsc_json_node *next_node = node + 1;
    fsc_json_node **link = &node->child;
    node->value = value;
    for (const cJSON *child = value->child; child; child = child->next) {
        *link = next_node;
        link = &next_node->next;
        next_node = link_nodes(next_node, child);
    }
    return next_node;
}

fsc_status fsc_json_read(const void *bytes, size_t size, const char *source, fsc_json *json,
                         fsc_error *error)
{
    *json = (fsc_json){.source = source};
    if (size > FSC_MAX_CONFIG_BYTES) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s: a config may be at most 1 MiB", source);
    }
    fsc_status status = fsc_encoding_decode(bytes, size, &json->encoding, &json->text, error);
    if (status != FSC_OK) {
        return fsc_fail(error, status, "%s: %s", source, error->message);
    }
    status = fsc_json_scan(json, error);
    if (status != FSC_OK) {
        return status;
    }
    os_locale *previous = os_locale_use_c();
    json->root = cJSON_ParseWithOpts(json->strict, NULL, true);
    os_locale_restore(previous);
    /* The scan has checked the grammar, so cJSON can fail only for lack of memory. */
    if (!json->root) {
        return out_of_memory(error);
    }
    link_nodes(json->nodes, json->root);
    return FSC_OK;
}

void fsc_json_destroy(fsc_json *json)
{
    cJSON_Delete(json->root);
    free(json->nodes);
    free(json->strict);
    fsc_text_destroy(&json->text);
    *json = (fsc_json){0};
}

const fsc_json_node *fsc_json_member(const fsc_json_node *object, const char *key)
{
    const fsc_json_node *member = object->child;
    while (member && fsc_name_compare(member->value->string, key) != 0) {
        member = member->next;
    }
    return member;
}

fsc_status fsc_json_check_keys(const fsc_json_node *object, bool any_case, int *line,
                               fsc_error *error)
{
    fsc_name_index lines;
    if (!fsc_name_index_create(&lines, cJSON_GetArraySize(object->value), any_case)) {
        return out_of_memory(error);
    }
    fsc_name_entry *entry = lines.entries;
    for (const fsc_json_node *member = object->child; member; member = member->next) {
        *entry++ = (fsc_name_entry){member->value->string, member->line};
    }
    fsc_name_index_sort(&lines);
    fsc_status status = FSC_OK;
    for (int index = 1; index < lines.count && status == FSC_OK; index++) {
        const fsc_name_entry *pair = &lines.entries[index - 1];
        if (lines.compare(&pair[0], &pair[1]) == 0) {
            const bool later = pair[1].number >= pair[0].number;
            *line = pair[later].number;
            status =
                fsc_fail(error, FSC_ERROR_CONFIG, "duplicate key \"%s\"; it is also on line %d",
                         fsc_excerpt_of(pair[later].name).text, pair[!later].number);
        }
    }
    fsc_name_index_destroy(&lines);
    return status;
}
