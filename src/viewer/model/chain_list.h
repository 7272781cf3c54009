/* The named chains that Tab goes through, each with its own edits and history. */
#ifndef VIEWER_MODEL_CHAIN_LIST_H
#define VIEWER_MODEL_CHAIN_LIST_H

#include "io/chain_source.h"
#include "viewer/model/history.h"
#include "viewer/model/messages.h"

typedef struct shelf_entry {
    char *name;
    char *path;       /* where it is saved; NULL for a user with no home folder */
    fsc_chain *saved; /* as it was last loaded or saved */
    bool unfiled;     /* from -f, a PNG or a pipe, and never saved */
    bool save_failed; /* the last try did */
    chain_history history;
} shelf_entry;

/* A zeroed shelf is empty. */
typedef struct chain_shelf {
    shelf_entry **entries;
    int count;
    int current;
} chain_shelf;

/* Brings the shelf up to date with `source`, and loses no edit. A chain that changed there takes
 * the new value as a step that can be undone. One that is gone stays if it is edited or in use.
 * An unfiled one always stays, and gives up its name to a newcomer. */
fsc_status shelf_merge(chain_shelf *shelf, const chain_source *source, message_board *board,
                       fsc_error *error);
void shelf_destroy(chain_shelf *shelf);

/* -1 if there is none. */
int shelf_find(const chain_shelf *shelf, const char *name);
bool shelf_entry_edited(const shelf_entry *entry);
/* Whether it is edited by more than switching stages on and off. */
bool shelf_entry_tuned(const shelf_entry *entry);
/* Writes one of the entries into its config. A never-saved one is renamed if it would replace a
 * chain there. */
fsc_status shelf_save(const chain_shelf *shelf, shelf_entry *entry, message_board *board,
                      fsc_error *error);
/* Prints an edited chain as -f takes it, so that it can be had again. */
void shelf_entry_print_edits(const shelf_entry *entry);

#endif
