/* Renames or removes one chain in a config's text, and leaves the rest of that text as it is. */
#include <string.h>

#include "chain/chain.h"
#include "chain/config.h"
#include "chain/json/write.h"
#include "chain/rewriter.h"

static const fsc_json_node *find_chain(const fsc_json_node *chains, const char *name)
{
    const fsc_json_node *list = chains && cJSON_IsObject(chains->value) ? chains->child : NULL;
    while (list && strcmp(list->value->string, name) != 0) {
        list = list->next;
    }
    return list;
}

/* The offset after the quote that closes a member's key. */
static size_t end_of_key(const fsc_json *json, const fsc_json_node *member)
{
    size_t at = member->member_start + 1;
    while (json->strict[at] != '"') {
        at += json->strict[at] == '\\' ? 2 : 1;
    }
    return at + 1;
}

static void rename_member(fsc_rewriter *rewriter, const fsc_json_node *member, const char *name)
{
    fsc_rewriter_copy(rewriter, member->member_start);
    fsc_json_print(fsc_rewriter_text(rewriter), cJSON_CreateString(name), (fsc_json_style){0});
    rewriter->cursor = end_of_key(rewriter->json, member);
}

/* A last member with no comma takes away the comma before it, so strict JSON stays strict. */
static void remove_member(fsc_rewriter *rewriter, const fsc_json_node *object,
                          const fsc_json_node *member)
{
    const fsc_json_node *before = NULL;
    for (const fsc_json_node *each = object->child; each != member; each = each->next) {
        before = each;
    }
    if (before && !member->comma) {
        fsc_rewriter_copy(rewriter, before->comma);
        rewriter->cursor++;
    }
    size_t start = member->member_start;
    while (strchr(" \t\r\n", rewriter->json->text.bytes[start - 1])) {
        start--;
    }
    fsc_rewriter_copy(rewriter, start);
    fsc_rewriter_drop(rewriter, fsc_rewriter_skip_member(rewriter, member),
                      fsc_rewriter_gap_before(rewriter, member->member_start));
}

/* A `new_name` of NULL removes the chain. */
static fsc_status edit(const fsc_json *json, const char *name, const char *new_name,
                       fsc_text *edited, fsc_error *error)
{
    const fsc_json_node *chains =
        cJSON_IsObject(json->root) ? fsc_json_member(json->nodes, "chains") : NULL;
    const fsc_json_node *list = find_chain(chains, name);
    if (!list) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s has no chain \"%s\"", json->source, name);
    }
    if (new_name && find_chain(chains, new_name)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s has a chain \"%s\" already", json->source,
                        new_name);
    }
    fsc_rewriter rewriter = fsc_rewriter_start(json);
    if (new_name) {
        rename_member(&rewriter, list, new_name);
    } else {
        remove_member(&rewriter, chains, list);
    }
    return fsc_rewriter_finish(&rewriter, edited, error);
}

static fsc_status read_and_edit(const void *bytes, size_t size, const char *source,
                                const char *name, const char *new_name, fsc_text *edited,
                                fsc_error *error)
{
    fsc_json json;
    fsc_error cause;
    fsc_status status = fsc_json_read(bytes, size, source ? source : "config", &json, &cause);
    if (status == FSC_OK) {
        status = edit(&json, name, new_name, edited, &cause);
    }
    fsc_json_destroy(&json);
    return status == FSC_OK ? FSC_OK : fsc_fail(error, status, "%s", cause.message);
}

fsc_status fsc_config_edit_rename(const void *bytes, size_t size, const char *source,
                                  const char *name, const char *new_name, fsc_text *edited,
                                  fsc_error *error)
{
    if (!bytes || !name || !edited) {
        return fsc_fail_null(error, "fsc_config_edit_rename", "the bytes, the name or the result");
    }
    *edited = (fsc_text){0};
    const fsc_status status = fsc_config_check_name(new_name, error);
    return status == FSC_OK ? read_and_edit(bytes, size, source, name, new_name, edited, error)
                            : status;
}

fsc_status fsc_config_edit_remove(const void *bytes, size_t size, const char *source,
                                  const char *name, fsc_text *edited, fsc_error *error)
{
    if (!bytes || !name || !edited) {
        return fsc_fail_null(error, "fsc_config_edit_remove", "the bytes, the name or the result");
    }
    *edited = (fsc_text){0};
    return read_and_edit(bytes, size, source, name, NULL, edited, error);
}
