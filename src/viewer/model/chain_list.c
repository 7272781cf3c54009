#include "viewer/model/chain_list.h"

#include "io/files/file.h"
#include "platform/files/path.h"
#include "viewer/common/messages.h"
#include "viewer/model/chains.h"

#include <stdlib.h>
#include <string.h>

void chain_entry_destroy(chain_entry *entry)
{
    if (!entry) {
        return;
    }
    history_destroy(&entry->history);
    fsc_chain_destroy(entry->saved);
    free(entry->name);
    free(entry->path);
    free(entry->unavailable);
    free(entry);
}

void chain_list_destroy(chain_list *list)
{
    for (int i = 0; i < list->count; i++) {
        chain_entry_destroy(list->entries[i]);
    }
    free((void *)list->entries);
    *list = (chain_list){0};
}

int chain_list_find(const chain_list *list, const char *name)
{
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->entries[i]->name, name) == 0) {
            return i;
        }
    }
    return -1;
}

bool chain_list_has_unavailable(const chain_list *list)
{
    for (int i = 0; i < list->count; i++) {
        if (list->entries[i]->unavailable) {
            return true;
        }
    }
    return false;
}

bool chain_entry_is_in_file(const chain_entry *entry)
{
    return !entry->never_saved && !entry->is_built_in && !entry->is_dropped;
}

bool chain_entry_edited(const chain_entry *entry)
{
    return !chains_same(entry->history.chain, entry->saved);
}

bool chain_entry_tuned(const chain_entry *entry)
{
    return !chains_same_tuning(entry->history.chain, entry->saved);
}

bool chain_list_has_tuned(const chain_list *list, const chain_entry *except)
{
    bool tuned = false;
    for (int i = 0; i < list->count; i++) {
        tuned = tuned || (list->entries[i] != except && chain_entry_tuned(list->entries[i]));
    }
    return tuned;
}

void chain_entry_print_edits(const chain_entry *entry)
{
    char *spec = chain_entry_edited(entry) ? chains_spec(entry->history.chain) : NULL;
    if (spec) {
        messages_print("the unsaved chain \"%s\" was: -f '%s'", entry->name, spec);
    }
    free(spec);
}

/* An entry that has a chain keeps it. */
static fsc_status mark_unavailable(chain_entry *entry, const chain_source *source, int index,
                                   fsc_error *error)
{
    fsc_chain *chain = NULL;
    fsc_error cause = {0};
    chain_source_copy(source, index, &chain, &cause);
    fsc_chain_destroy(chain);
    entry->unavailable = strdup(cause.message);
    if (entry->saved) {
        return FSC_OK;
    }
    entry->is_placeholder = true;
    const fsc_status status = fsc_chain_create(&entry->saved, error);
    return status == FSC_OK ? history_replace(&entry->history, entry->saved, error) : status;
}

static fsc_status update_entry(chain_entry *entry, const chain_source *source, int index,
                               notice_set *notices, fsc_error *error)
{
    const char *path = chain_source_save_path(source, index);
    free(entry->path);
    entry->path = path ? strdup(path) : NULL;
    entry->is_built_in = chain_source_is_built_in(source, index);
    entry->is_dropped = false;

    const fsc_chain *chain = fsc_config_chain(source->config, index);
    free(entry->unavailable);
    entry->unavailable = NULL;
    if (!chain) {
        return mark_unavailable(entry, source, index, error);
    }
    entry->is_placeholder = false;
    if (chains_same(chain, entry->saved)) {
        return FSC_OK;
    }
    if (entry->saved && chain_entry_edited(entry) && !chains_same(chain, entry->history.chain)) {
        messages_notice(notices, NOTICE_WARNING,
                        "\"%s\" changed on disk; undo brings back your unsaved changes",
                        entry->name);
        chain_entry_print_edits(entry);
    }
    fsc_status status = history_replace(&entry->history, chain, error);
    return status == FSC_OK ? chains_assign(&entry->saved, chain, error) : status;
}

static bool source_has(const chain_source *source, const char *name)
{
    int index;
    return fsc_config_find_chain(source->config, name, &index, NULL) == FSC_OK;
}

static fsc_status rename_if_taken(const chain_list *list, chain_entry *entry,
                                  const chain_source *source, notice_set *notices, fsc_error *error)
{
    if (!entry->never_saved || !source_has(source, entry->name)) {
        return FSC_OK;
    }
    char *name = NULL;
    for (int number = 2; !name || source_has(source, name) || chain_list_find(list, name) >= 0;
         number++) {
        free(name);
        name = os_path_format("%s-%d", entry->name, number);
        if (!name) {
            return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
        }
    }
    messages_notice(notices, NOTICE_WARNING,
                    "the config now has a chain \"%s\", so yours is \"%s\"", entry->name, name);
    free(entry->name);
    entry->name = name;
    return FSC_OK;
}

/* Gives a never-saved chain a new name if the config that it goes into already has that one. Reads
 * the config itself, because with -c the user's own chains are not in the list. */
static fsc_status avoid_users_names(const chain_list *list, chain_entry *entry, notice_set *notices,
                                    fsc_error *error)
{
    if (!entry->never_saved) {
        return FSC_OK;
    }
    chain_request request = {.filters = list->filter_files, .browse = true, .only_lists = true};
    request.config_path = file_exists(entry->path) ? entry->path : NULL;
    chain_source own;
    fsc_status status = chain_source_load(&request, &own, error);
    if (status == FSC_OK) {
        status = rename_if_taken(list, entry, &own, notices, error);
    }
    chain_source_destroy(&own);
    return status;
}

fsc_status chain_list_save(const chain_list *list, chain_entry *entry, notice_set *notices,
                           fsc_error *error)
{
    if (entry->is_placeholder) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "it would replace a chain that could not be read");
    }
    /* The name is chosen under the lock too, or two viewers could choose the same. */
    os_lock lock = {0};
    messages_trace("save %s", entry->name);
    fsc_status status = chain_source_lock(entry->path, &lock, error);
    if (status == FSC_OK) {
        status = avoid_users_names(list, entry, notices, error);
    }
    if (status == FSC_OK) {
        status = chain_source_save(list->filter_files, entry->path, entry->name,
                                   entry->history.chain, error);
    }
    os_unlock(&lock);
    entry->save_failed = status != FSC_OK;
    if (status != FSC_OK) {
        return status;
    }
    entry->never_saved = entry->is_built_in = entry->is_dropped = false;
    return chains_assign(&entry->saved, entry->history.chain, error);
}

/* Brings `*entry` up to date with the source's chain `index`, and creates it if it is NULL. */
static fsc_status merge_entry(chain_entry **entry, const chain_source *source, int index,
                              notice_set *notices, fsc_error *error)
{
    if (*entry) {
        return update_entry(*entry, source, index, notices, error);
    }
    chain_entry *created = calloc(1, sizeof *created);
    if (created) {
        created->name = strdup(fsc_config_chain_name(source->config, index));
    }
    fsc_status status = created && created->name
                            ? update_entry(created, source, index, notices, error)
                            : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    if (status == FSC_OK) {
        *entry = created;
    } else {
        chain_entry_destroy(created);
    }
    return status;
}

/* Moves each entry to its chain's index in the source. Those that the source lacks go after its
 * last, if they are to be kept. Returns how much of `slots` is used, gaps included. */
static int place_entries(const chain_list *list, const chain_source *source, chain_entry **slots)
{
    int end = fsc_config_chain_count(source->config);
    for (int i = 0; i < list->count; i++) {
        chain_entry *entry = list->entries[i];
        int index;
        if (fsc_config_find_chain(source->config, entry->name, &index, NULL) == FSC_OK) {
            slots[index] = entry;
        } else if (entry->never_saved || i == list->current || chain_entry_edited(entry)) {
            entry->is_built_in = false;
            entry->is_dropped = true;
            slots[end++] = entry;
        } else {
            chain_entry_destroy(entry);
        }
    }
    return end;
}

fsc_status chain_list_merge(chain_list *list, const chain_source *source, notice_set *notices,
                            fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int i = 0; i < list->count && status == FSC_OK; i++) {
        status = rename_if_taken(list, list->entries[i], source, notices, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    int count = fsc_config_chain_count(source->config);
    chain_entry **slots =
        (chain_entry **)calloc((size_t)list->count + (size_t)count, sizeof(chain_entry *));
    if (!slots) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    const chain_entry *current = list->count > 0 ? list->entries[list->current] : NULL;
    int end = place_entries(list, source, slots);
    for (int i = 0; i < count && status == FSC_OK; i++) {
        status = merge_entry(&slots[i], source, i, notices, error);
    }
    free((void *)list->entries);
    *list = (chain_list){.entries = slots, .filter_files = source->request.filters};
    for (int i = 0; i < end; i++) {
        if (slots[i]) { /* there are gaps only after a failure */
            slots[list->count++] = slots[i];
        }
    }
    list->current = current ? chain_list_find(list, current->name) : source->selected;
    return status;
}

fsc_status chain_list_replace_filter(chain_list *list, const fsc_filter *version, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int i = 0; i < list->count && status == FSC_OK; i++) {
        chain_entry *entry = list->entries[i];
        status = history_replace_filter(&entry->history, version, entry->never_saved, error);
        if (status == FSC_OK) {
            status = chains_replace_filter(entry->saved, version, entry->never_saved, error);
        }
    }
    return status;
}
