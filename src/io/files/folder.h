/* Folders and lists of paths. */
#ifndef IO_FILES_FOLDER_H
#define IO_FILES_FOLDER_H

#include <filterscope/error.h>

FSC_BEGIN_DECLARATIONS

/* A zeroed list is empty. It owns its paths. */
typedef struct path_list {
    char **paths;
    size_t count;
    size_t capacity;
} path_list;

/* Adds a copy of `path`. */
fsc_status path_list_add(path_list *list, const char *path, fsc_error *error);
void path_list_destroy(path_list *list);

bool folder_exists(const char *path);
/* Whether two paths lead to the same folder. */
bool folder_is_same(const char *first, const char *second);
/* Makes a folder and those above it, unless they exist. */
fsc_status folder_make(const char *path, fsc_error *error);

typedef bool name_filter(const char *name);

/* Adds to `list` the folder's files that are not hidden and that `wanted` accepts, or all if it is
 * NULL. Each is FOLDER/NAME, and they are in natural order: "2.png" comes before "10.png". */
fsc_status folder_list_files(const char *folder, name_filter *wanted, path_list *list,
                             fsc_error *error);
/* The same for its subfolders, leaving out links to folders, which could form a loop. */
fsc_status folder_list_folders(const char *folder, path_list *list, fsc_error *error);
/* With those links, for a person to choose from. */
fsc_status folder_list_folders_and_links(const char *folder, path_list *list, fsc_error *error);

FSC_END_DECLARATIONS
#endif
