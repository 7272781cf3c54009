#include "viewer/shelf.h"

#include "io/path.h"
#include "viewer/chains.h"

#include <stdlib.h>
#include <string.h>

static void destroy_entry(shelf_entry *entry)
{
    if (!entry) {
        return;
    }
    history_destroy(&entry->history);
    fsc_chain_destroy(entry->saved);
    free(entry->name);
    free(entry->path);
    free(entry);
}

void shelf_destroy(chain_shelf *shelf)
{
    for (int i = 0; i < shelf->count; i++) {
        destroy_entry(shelf->entries[i]);
    }
    free((void *)shelf->entries);
    *shelf = (chain_shelf){0};
}

int shelf_find(const chain_shelf *shelf, const char *name)
{
    for (int i = 0; i < shelf->count; i++) {
        if (strcmp(shelf->entries[i]->name, name) == 0) {
            return i;
        }
    }
    return -1;
}

bool shelf_entry_edited(const shelf_entry *entry)
{
    return !chains_same(entry->history.chain, entry->saved);
}

bool shelf_entry_tuned(const shelf_entry *entry)
{
    return !chains_same_tuning(entry->history.chain, entry->saved);
}

void shelf_entry_print_edits(const shelf_entry *entry)
{
    char *spec = shelf_entry_edited(entry) ? chains_spec(entry->history.chain) : NULL;
    if (spec) {
        messages_print("the unsaved chain \"%s\" was: -f '%s'", entry->name, spec);
    }
    free(spec);
}

fsc_status shelf_entry_save(shelf_entry *entry, fsc_error *error)
{
    fsc_status status = chain_source_save(entry->path, entry->name, entry->history.chain, error);
    if (status != FSC_OK) {
        return status;
    }
    entry->unfiled = false;
    return chains_assign(&entry->saved, entry->history.chain, error);
}

static fsc_status update_entry(shelf_entry *entry, const chain_source *source, int index,
                               message_board *board, fsc_error *error)
{
    const char *path = chain_source_save_path(source, index);
    free(entry->path);
    entry->path = path ? strdup(path) : NULL;

    const fsc_chain *chain = fsc_config_chain(source->config, index);
    if (chains_same(chain, entry->saved)) {
        return FSC_OK;
    }
    if (entry->saved && shelf_entry_edited(entry) && !chains_same(chain, entry->history.chain)) {
        messages_notice(board, NOTICE_WARNING,
                        "\"%s\" changed on disk; undo brings back your unsaved changes",
                        entry->name);
        shelf_entry_print_edits(entry);
    }
    fsc_status status = history_replace(&entry->history, chain, error);
    return status == FSC_OK ? chains_assign(&entry->saved, chain, error) : status;
}

/* Puts the source's chain `index` at that place on the shelf, which has room for it. */
static fsc_status merge_entry(chain_shelf *shelf, const chain_source *source, int index,
                              message_board *board, fsc_error *error)
{
    const char *name = fsc_config_chain_name(source->config, index);
    int found = shelf_find(shelf, name);
    shelf_entry *entry = found >= 0 ? shelf->entries[found] : calloc(1, sizeof *entry);
    if (entry && found < 0) {
        entry->name = strdup(name);
    }
    fsc_status status = entry && entry->name ? update_entry(entry, source, index, board, error)
                                             : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    if (status != FSC_OK) {
        if (found < 0) {
            destroy_entry(entry);
        }
        return status;
    }
    for (int i = found >= 0 ? found : shelf->count++; i > index; i--) {
        shelf->entries[i] = shelf->entries[i - 1];
    }
    shelf->entries[index] = entry;
    return FSC_OK;
}

static bool source_has(const chain_source *source, const char *name)
{
    int index;
    return fsc_config_find_chain(source->config, name, &index, NULL) == FSC_OK;
}

static fsc_status yield_name(const chain_shelf *shelf, shelf_entry *entry,
                             const chain_source *source, message_board *board, fsc_error *error)
{
    if (!entry->unfiled || !source_has(source, entry->name)) {
        return FSC_OK;
    }
    char *name = NULL;
    for (int number = 2; !name || source_has(source, name) || shelf_find(shelf, name) >= 0;
         number++) {
        free(name);
        name = path_format("%s-%d", entry->name, number);
        if (!name) {
            return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
        }
    }
    messages_notice(board, NOTICE_WARNING, "the config now has a chain \"%s\", so yours is \"%s\"",
                    entry->name, name);
    free(entry->name);
    entry->name = name;
    return FSC_OK;
}

fsc_status shelf_free_name(const chain_shelf *shelf, shelf_entry *entry, message_board *board,
                           fsc_error *error)
{
    if (!entry->unfiled) {
        return FSC_OK;
    }
    chain_source own;
    fsc_status status = chain_source_load(&(chain_request){0}, &own, error);
    if (status == FSC_OK) {
        status = yield_name(shelf, entry, &own, board, error);
    }
    chain_source_destroy(&own);
    return status;
}

static void drop_missing(chain_shelf *shelf, int first_missing, const shelf_entry *current)
{
    int kept = first_missing;
    for (int i = first_missing; i < shelf->count; i++) {
        shelf_entry *entry = shelf->entries[i];
        if (entry->unfiled || entry == current || shelf_entry_edited(entry)) {
            shelf->entries[kept++] = entry;
        } else {
            destroy_entry(entry);
        }
    }
    shelf->count = kept;
}

fsc_status shelf_merge(chain_shelf *shelf, const chain_source *source, message_board *board,
                       fsc_error *error)
{
    int count = fsc_config_chain_count(source->config);
    size_t room = (size_t)shelf->count + (size_t)count;
    shelf_entry **entries =
        (shelf_entry **)realloc((void *)shelf->entries, room * sizeof(shelf_entry *));
    if (!entries) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    shelf->entries = entries;

    const shelf_entry *current = shelf->count > 0 ? entries[shelf->current] : NULL;
    fsc_status status = FSC_OK;
    for (int i = 0; i < shelf->count && status == FSC_OK; i++) {
        status = yield_name(shelf, entries[i], source, board, error);
    }
    for (int i = 0; i < count && status == FSC_OK; i++) {
        status = merge_entry(shelf, source, i, board, error);
    }
    if (status == FSC_OK) {
        drop_missing(shelf, count, current);
    }
    shelf->current = current ? shelf_find(shelf, current->name) : source->selected;
    return status;
}
