/* The named chains that Tab goes through, each with its own edits and history. */
#ifndef VIEWER_MODEL_CHAIN_LIST_H
#define VIEWER_MODEL_CHAIN_LIST_H

#include "io/chain_source.h"
#include "viewer/common/messages.h"
#include "viewer/model/history.h"

typedef struct chain_entry {
    char *name;
    char *path;       /* where it is saved; NULL for a user with no home folder */
    fsc_chain *saved; /* as it was last loaded or saved */
    bool never_saved; /* it is new, or came from -f, a PNG or a pipe, and is in no config yet */
    bool is_built_in; /* and no config has one of its name */
    bool is_dropped;  /* from its config, by someone else */
    bool save_failed; /* at the last attempt */
    /* Why its config's text cannot be used, as when its filter is not loaded; or NULL. */
    char *unavailable;
    bool is_placeholder; /* it never could be, so this chain is empty and must not be saved */
    chain_history history;
} chain_entry;

/* A zeroed list is empty. */
typedef struct chain_list {
    chain_entry **entries;
    int count;
    int current;
    filter_files *filter_files; /* borrowed; may be NULL */
} chain_list;

/* Brings the list up to date with the chains in `source`, and loses no edit:
 * - a chain that changed there takes the new value, as a step that can be undone;
 * - one that is no longer there stays if it is edited or in use;
 * - a never-saved one always stays, and is renamed if `source` now has a chain of its name. */
fsc_status chain_list_merge(chain_list *list, const chain_source *source, notice_set *notices,
                            fsc_error *error);
/* Adds a never-saved chain with no stages at the end, under a free name. `path` may be NULL. */
fsc_status chain_list_add_empty(chain_list *list, const char *path, fsc_error *error);
/* The same under a name that chain_list_check_name allows. `chain` is its first, unsaved, edit, and
 * may be NULL. */
fsc_status chain_list_add(chain_list *list, const char *name, const char *path,
                          const fsc_chain *chain, fsc_error *error);
/* These two change the config at once, if the chain is in one. A built-in chain is refused. The
 * second leaves `current` at a neighbour, or at a new empty chain if there is none. */
fsc_status chain_list_rename(const chain_list *list, chain_entry *entry, const char *name,
                             fsc_error *error);
fsc_status chain_list_remove_current(chain_list *list, fsc_error *error);
/* Gives every chain, and its history, a new version of a filter. That is no edit. Only a
 * never-saved chain follows a change of a default, since a config holds its values. */
fsc_status chain_list_replace_filter(chain_list *list, const fsc_filter *version, fsc_error *error);
void chain_list_destroy(chain_list *list);

/* -1 if there is none. */
int chain_list_find(const chain_list *list, const char *name);
/* `stem`, with a number if that is taken. The caller frees it. NULL if memory ran out. */
char *chain_list_free_name(const chain_list *list, const char *stem);
/* Says why a name cannot be given. `keeper`, which may be NULL, may have it already. */
fsc_status chain_list_check_name(const chain_list *list, const char *name,
                                 const chain_entry *keeper, fsc_error *error);
bool chain_list_has_unavailable(const chain_list *list);
/* As chain_entry_tuned, for any of them but `except`, which may be NULL. */
bool chain_list_has_tuned(const chain_list *list, const chain_entry *except);
/* Takes NULL. */
void chain_entry_destroy(chain_entry *entry);
/* Whether a config holds it, perhaps without its latest edits. */
bool chain_entry_is_in_file(const chain_entry *entry);
bool chain_entry_edited(const chain_entry *entry);
/* Whether it is edited by more than switching stages on and off. */
bool chain_entry_tuned(const chain_entry *entry);
/* Writes one of the entries into its config. A never-saved one is renamed if it would replace a
 * chain there. */
fsc_status chain_list_save(const chain_list *list, chain_entry *entry, notice_set *notices,
                           fsc_error *error);
/* Prints an edited chain as -f takes it, so that it can be had again. */
void chain_entry_print_edits(const chain_entry *entry);

#endif
