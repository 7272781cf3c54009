/* The functions of chain_list.h that add, rename and remove whole chains. */
#include "viewer/model/chain_list.h"

#include "platform/files/path.h"
#include "viewer/model/chains.h"

#include <stdlib.h>
#include <string.h>

char *chain_list_free_name(const chain_list *list, const char *stem)
{
    char *name = strdup(stem);
    for (int number = 2; name && chain_list_find(list, name) >= 0; number++) {
        free(name);
        name = os_path_format("%s-%d", stem, number);
    }
    return name;
}

fsc_status chain_list_check_name(const chain_list *list, const char *name,
                                 const chain_entry *keeper, fsc_error *error)
{
    const int index = chain_list_find(list, name);
    if (!name[strspn(name, " ")]) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "a chain needs a name");
    }
    if (index >= 0 && list->entries[index] != keeper) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is a chain of that name already");
    }
    return FSC_OK;
}

static fsc_status start_entry(chain_entry *entry, const char *name, const char *path,
                              const fsc_chain *chain, fsc_error *error)
{
    *entry = (chain_entry){
        .name = strdup(name), .path = path ? strdup(path) : NULL, .never_saved = true};
    if (!entry->name || (path && !entry->path)) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    const fsc_status status = fsc_chain_create(&entry->saved, error);
    return status == FSC_OK ? history_replace(&entry->history, chain ? chain : entry->saved, error)
                            : status;
}

fsc_status chain_list_add(chain_list *list, const char *name, const char *path,
                          const fsc_chain *chain, fsc_error *error)
{
    fsc_status status = chain_list_check_name(list, name, NULL, error);
    if (status != FSC_OK) {
        return status;
    }
    chain_entry **entries = (chain_entry **)realloc(
        (void *)list->entries, ((size_t)list->count + 1) * sizeof(chain_entry *));
    list->entries = entries ? entries : list->entries;
    chain_entry *entry = entries ? calloc(1, sizeof *entry) : NULL;
    if (!entry) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    status = start_entry(entry, name, path, chain, error);
    if (status == FSC_OK) {
        list->entries[list->count++] = entry;
    } else {
        chain_entry_destroy(entry);
    }
    return status;
}

fsc_status chain_list_add_empty(chain_list *list, const char *path, fsc_error *error)
{
    char *name = chain_list_free_name(list, "custom");
    const fsc_status status = name ? chain_list_add(list, name, path, NULL, error)
                                   : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    free(name);
    return status;
}

/* A `new_name` of NULL removes it there. */
static fsc_status change_config(const chain_entry *entry, const char *new_name, fsc_error *error)
{
    if (entry->is_built_in) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "\"%s\" is built in", entry->name);
    }
    if (!chain_entry_is_in_file(entry)) {
        return FSC_OK;
    }
    os_lock lock = {0};
    fsc_status status = chain_source_lock(entry->path, &lock, error);
    if (status == FSC_OK) {
        status = chain_source_rename(entry->path, entry->name, new_name, error);
    }
    os_unlock(&lock);
    return status;
}

fsc_status chain_list_rename(const chain_list *list, chain_entry *entry, const char *name,
                             fsc_error *error)
{
    fsc_status status = chain_list_check_name(list, name, entry, error);
    if (status != FSC_OK || strcmp(name, entry->name) == 0) {
        return status;
    }
    char *copy = strdup(name);
    status = copy ? change_config(entry, name, error)
                  : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    if (status != FSC_OK) {
        free(copy);
        return status;
    }
    free(entry->name);
    entry->name = copy;
    entry->never_saved = !chain_entry_is_in_file(entry);
    return FSC_OK;
}

fsc_status chain_list_remove_current(chain_list *list, fsc_error *error)
{
    chain_entry *entry = list->entries[list->current];
    const int count = list->count;
    fsc_status status = count == 1 ? chain_list_add_empty(list, entry->path, error) : FSC_OK;
    if (status == FSC_OK) {
        status = change_config(entry, NULL, error);
    }
    if (status != FSC_OK) {
        if (list->count > count) {
            chain_entry_destroy(list->entries[--list->count]);
        }
        return status;
    }
    char *spec = entry->is_placeholder ? NULL : chains_spec(entry->history.chain);
    if (spec) {
        messages_print("the deleted chain \"%s\" was: -f '%s'", entry->name, spec);
    }
    free(spec);
    chain_entry_destroy(entry);
    list->count--;
    for (int i = list->current; i < list->count; i++) {
        list->entries[i] = list->entries[i + 1];
    }
    list->current -= list->current == list->count;
    return FSC_OK;
}
