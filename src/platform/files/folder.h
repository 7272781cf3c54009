/* Making and listing folders. Functions return an errno value, or 0. */
#ifndef PLATFORM_FILES_FOLDER_H
#define PLATFORM_FILES_FOLDER_H

#include <filterscope/api.h>

/* Makes a folder and those above it, unless they exist. Others may be doing so at the same time. */
int os_folder_make(const char *path);

/* The same file by a path from the root, through no linked folder. The caller frees it. It is the
 * path as given if its folder is missing, and NULL if memory ran out. */
char *os_folder_locate(const char *path);

typedef enum os_entry_kind {
    /* Regular files and links to them. A broken link counts, so that its use reports it. */
    OS_ENTRY_FILE,
    /* Links to folders do not count, as they could form a loop. */
    OS_ENTRY_FOLDER,
    OS_ENTRY_FOLDER_OR_LINK
} os_entry_kind;

/* Returns an errno value, which ends the listing, or 0. */
typedef int os_entry_visitor(const char *name, void *data);

/* Calls `visit` for each entry of one kind that is not hidden, in no particular order. */
int os_folder_list(const char *path, os_entry_kind kind, os_entry_visitor *visit, void *data);

#endif
