#include "io/files/folder.h"

#include "platform/files/folder.h"
#include "platform/files/info.h"
#include "platform/files/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The list takes ownership of `path`. False if that is NULL or memory runs out. */
static bool append(path_list *list, char *path)
{
    if (path && list->count == list->capacity) {
        size_t capacity = list->capacity ? list->capacity * 2 : 16;
        char **paths = realloc(list->paths, capacity * sizeof *paths);
        if (paths) {
            list->paths = paths;
            list->capacity = capacity;
        }
    }
    if (!path || list->count == list->capacity) {
        free(path);
        return false;
    }
    list->paths[list->count++] = path;
    return true;
}

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
}

fsc_status path_list_add(path_list *list, const char *path, fsc_error *error)
{
    return append(list, strdup(path)) ? FSC_OK : out_of_memory(error);
}

void path_list_destroy(path_list *list)
{
    for (size_t index = 0; index < list->count; index++) {
        free(list->paths[index]);
    }
    free(list->paths);
    *list = (path_list){0};
}

bool folder_exists(const char *path)
{
    return os_file_describe(path).kind == OS_FILE_FOLDER;
}

bool folder_is_same(const char *first, const char *second)
{
    const os_file_info one = os_file_describe(first);
    const os_file_info other = os_file_describe(second);
    return one.kind == OS_FILE_FOLDER && one.device == other.device && one.number == other.number;
}

fsc_status folder_make(const char *path, fsc_error *error)
{
    int cause = os_folder_make(path);
    if (cause != 0) {
        return fsc_fail(error, FSC_ERROR_IO, "cannot make the folder %s: %s", path,
                        strerror(cause));
    }
    return FSC_OK;
}

typedef struct listing {
    const char *folder;
    name_filter *wanted;
    path_list *list;
} listing;

static int add_entry(const char *name, void *data)
{
    const listing *work = data;
    bool skipped = work->wanted && !work->wanted(name);
    return skipped || append(work->list, os_path_join(work->folder, name)) ? 0 : ENOMEM;
}

static int compare_paths(const void *first, const void *second)
{
    return os_path_compare_naturally(*(char *const *)first, *(char *const *)second);
}

static fsc_status list_entries(listing work, os_entry_kind kind, fsc_error *error)
{
    path_list *list = work.list;
    size_t first = list->count;
    int cause = os_folder_list(work.folder, kind, add_entry, &work);
    if (list->count > first) {
        qsort(list->paths + first, list->count - first, sizeof *list->paths, compare_paths);
    }
    if (cause != 0 && cause != ENOMEM) {
        return fsc_fail(error, FSC_ERROR_IO, "cannot read the folder %s: %s", work.folder,
                        strerror(cause));
    }
    return cause == 0 ? FSC_OK : out_of_memory(error);
}

fsc_status folder_list_files(const char *folder, name_filter *wanted, path_list *list,
                             fsc_error *error)
{
    return list_entries((listing){folder, wanted, list}, OS_ENTRY_FILE, error);
}

fsc_status folder_list_folders(const char *folder, path_list *list, fsc_error *error)
{
    return list_entries((listing){folder, NULL, list}, OS_ENTRY_FOLDER, error);
}

fsc_status folder_list_folders_and_links(const char *folder, path_list *list, fsc_error *error)
{
    return list_entries((listing){folder, NULL, list}, OS_ENTRY_FOLDER_OR_LINK, error);
}
