/* The user's own filter files: those that they name, and those in their filters folder. There is no
 * other way for code to come in. Nothing here compiles or runs a file, or prints. One thread at a
 * time may use this, or parse with its set. */
#ifndef IO_USER_FILTERS_FILTER_FILES_H
#define IO_USER_FILTERS_FILTER_FILES_H

#include "io/common/notes.h"
#include "platform/files/watch.h"

#include <filterscope/filter_set.h>

typedef struct filter_files filter_files;

/* It lives as long as its filter_files. */
typedef struct filter_file {
    char *path;
    const fsc_filter *filter; /* the version that chains now get */
    bool from_folder;         /* a chain named the filter, and nobody named the file */
    os_watch watch;           /* `loaded` is set at every reading, even one that fails */
} filter_file;

/* A chain that is parsed with its set and names an unknown filter gets NAME.cu from
 * $XDG_CONFIG_HOME/filterscope/filters, if it is there. Compiled code is kept under
 * $XDG_CACHE_HOME/filterscope. */
fsc_status filter_files_create(filter_files **files, fsc_error *error);
/* Takes NULL. */
void filter_files_destroy(filter_files *files);

/* For the parsing functions. NULL for NULL. */
fsc_filter_set *filter_files_set(const filter_files *files);

/* Where compiled code is kept, which the caller frees. NULL if the user has no home folder. */
fsc_status filter_files_cache_folder(char **path, fsc_error *error);

/* Whether a name ends as a filter file's does, which tells it from an image. */
bool filter_files_has_extension(const char *path);

/* Reads a file that the user has named. Naming a file again reloads it, and another file that would
 * give the same name is FSC_ERROR_CONFIG. `found` may be NULL; it says if the filter was renamed.
 */
fsc_status filter_files_load(filter_files *files, const char *path, filter_file **file,
                             notes *found, fsc_error *error);
/* Reads a file again, and gives a version of its filter to try, which the caller releases. That is
 * `file->filter` itself if the text is the same. Chains get the old one until the new is accepted.
 */
fsc_status filter_files_reload(filter_files *files, filter_file *file, const fsc_filter **version,
                               fsc_error *error);
fsc_status filter_files_accept(filter_files *files, filter_file *file, const fsc_filter *version,
                               fsc_error *error);

/* The files so far, in the order of their loading. NULL after the last, or if `files` is NULL. */
filter_file *filter_files_at(const filter_files *files, int index);

/* Reads every file of the filters folder, for a list of filters. Faulty ones are left out. */
void filter_files_read_folder(filter_files *files);

/* Returns `status`, but makes FSC_ERROR_UNKNOWN_FILTER an FSC_ERROR_CONFIG that suggests --load. */
fsc_status filter_files_explain(fsc_status status, fsc_error *error);

#endif
