/* Finds the user's chains: built in, in their own config, in -c's JSON or PNG, and in -f. */
#ifndef IO_CHAIN_SOURCE_H
#define IO_CHAIN_SOURCE_H

#include "io/user_filters/filter_files.h"
#include "platform/files/lock.h"

#include <filterscope/config.h>

/* What the command line said. Load it again to see what has changed on disk. */
typedef struct chain_request {
    const char *config_path;  /* -c, or NULL */
    const char *chain_name;   /* --chain, or NULL for the first */
    const char *const *specs; /* each -f */
    int spec_count;
    /* For the viewer: also load the user's settings and keys, and the other chains for Tab. */
    bool browse;
    bool only_lists; /* no chain will run, so the selected one may be unavailable */
    /* The user's own filters, or NULL for none. Loading reads those of their folder that a chain
     * names, but compiles and runs nothing. */
    filter_files *filters;
    bool loaded_are_chain; /* the files that the user named, if there are any, stand for -f */
} chain_request;

typedef struct chain_source {
    chain_request request; /* its strings stay the caller's */
    /* It has at least one chain. Any but the selected one may be unavailable, for naming a filter
     * that is not loaded. */
    fsc_config *config;
    int selected;
    bool is_custom; /* the selected chain is made of -f or of the loaded files */
    /* The files to watch. Either may be NULL, and the user's config need not exist yet. */
    char *user_path;
    char *config_path;
    bool config_is_json; /* and not a PNG, a pipe or standard input */
} chain_source;

/* A chain from -f is called "custom". That name, or a PNG's chain's, gets a number ("custom-2")
 * when `browse` finds it taken, so saving under it replaces nothing.
 * Every fault in what the user gave, a missing file too, is FSC_ERROR_CONFIG. */
fsc_status chain_source_load(const chain_request *request, chain_source *source, fsc_error *error);
/* Takes a zeroed struct too. */
void chain_source_destroy(chain_source *source);

const fsc_chain *chain_source_chain(const chain_source *source);
const char *chain_source_name(const chain_source *source);

/* A copy of any of the chains. One that is unavailable is FSC_ERROR_CONFIG, which says why. */
fsc_status chain_source_copy(const chain_source *source, int index, fsc_chain **chain,
                             fsc_error *error);

bool chain_source_is_built_in(const chain_source *source, int index);
/* Where a chain is saved: the JSON file that it came from, or else the user's config. NULL if the
 * user has no home folder. */
const char *chain_source_save_path(const chain_source *source, int index);

/* Waits until no other viewer is saving into this config, and keeps them out until os_unlock. Makes
 * the file's folder if it is missing. `path` may be NULL, which fails. */
fsc_status chain_source_lock(const char *path, os_lock *lock, fsc_error *error);
/* Writes one chain into a config file, atomically, and leaves the rest of its text as it is on disk
 * now. Makes the file if it is missing. The caller holds the lock. */
fsc_status chain_source_save(const filter_files *filters, const char *path, const char *name,
                             const fsc_chain *chain, fsc_error *error);
/* The same for giving a chain there another name or, with a `new_name` of NULL, removing it. */
fsc_status chain_source_rename(const char *path, const char *name, const char *new_name,
                               fsc_error *error);

#endif
