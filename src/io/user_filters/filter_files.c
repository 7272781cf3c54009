#include "io/user_filters/filter_files.h"

#include <stdlib.h>
#include <string.h>

#include "io/files/file.h"
#include "io/files/folder.h"
#include "io/files/user_folders.h"
#include "platform/files/path.h"
#include "platform/wording/spelling.h"

typedef struct entry {
    filter_file file;
    struct entry *next;
} entry;

struct filter_files {
    fsc_filter_set *set;
    char *folder; /* NULL if the user has no home */
    entry *first;
};

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the filters");
}

static filter_file *find_named(const filter_files *files, const char *name)
{
    entry *found = files ? files->first : NULL;
    while (found && !os_same_name(found->file.filter->name, name)) {
        found = found->next;
    }
    return found ? &found->file : NULL;
}

static fsc_status read_version(const filter_files *files, const char *path, os_watch *watch,
                               const fsc_filter **version, fsc_error *error)
{
    *version = NULL;
    watch->loaded = os_stamp_for_reading(path);
    if (file_is_stream(path)) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "%s: a filter must be a file, which names it",
                        file_input_name(path));
    }
    buffer text = {0};
    fsc_error cause;
    fsc_status status = file_read(path, FSC_MAX_FILTER_BYTES, &text, &cause);
    if (status == FSC_OK) {
        status = fsc_filter_set_read(files->set, path, text.bytes, text.size, version, error);
    } else {
        status = fsc_fail(error, status == FSC_ERROR_MEMORY ? status : FSC_ERROR_CONFIG, "%s",
                          cause.message);
    }
    buffer_destroy(&text);
    return status;
}

/* Reads a file into the entry `*file`, or into a new one if that is NULL. */
static fsc_status load(filter_files *files, const char *path, bool from_folder, filter_file **file,
                       fsc_error *error)
{
    filter_file loaded = {.path = strdup(path), .from_folder = from_folder};
    entry *added = *file ? NULL : calloc(1, sizeof *added);
    if (!loaded.path || (!*file && !added)) {
        free(loaded.path);
        free(added);
        return out_of_memory(error);
    }
    const fsc_filter *version;
    fsc_status status = read_version(files, path, &loaded.watch, &version, error);
    if (status == FSC_OK) {
        status = filter_files_accept(files, &loaded, version, error);
    }
    fsc_filter_release(version);
    if (status != FSC_OK) {
        free(loaded.path);
        free(added);
        return status;
    }
    if (added) {
        entry **end = &files->first;
        while (*end) {
            end = &(*end)->next;
        }
        *end = added;
        *file = &added->file;
    }
    free((*file)->path);
    **file = loaded;
    return FSC_OK;
}

/* Reads the folder's file that gives the filter `wanted`, or for NULL every file. A name is only
 * compared with those of the folder's files, and is never made into a path. */
static fsc_status load_from_folder(filter_files *files, const char *wanted, fsc_error *error)
{
    if (!files->folder || !folder_exists(files->folder)) {
        return FSC_OK;
    }
    path_list list = {0};
    fsc_status status = folder_list_files(files->folder, filter_files_has_extension, &list, error);
    for (size_t index = 0; index < list.count && (status == FSC_OK || !wanted); index++) {
        char name[FSC_MAX_NAME_LENGTH + 1];
        fsc_filter_name_for_file(list.paths[index], name);
        filter_file *file = find_named(files, name);
        if (!file && (!wanted || os_same_name(name, wanted))) {
            status = load(files, list.paths[index], true, &file, error);
        }
    }
    path_list_destroy(&list);
    return status;
}

static fsc_status load_missing(fsc_filter_set *set, const char *name, void *data, fsc_error *error)
{
    (void)set;
    return load_from_folder(data, name, error);
}

fsc_status filter_files_create(filter_files **files, fsc_error *error)
{
    filter_files *made = calloc(1, sizeof *made);
    *files = NULL;
    if (!made) {
        return out_of_memory(error);
    }
    char *cache = NULL;
    fsc_status status = user_folder_path(USER_FOLDER_CONFIG, "filters", &made->folder, error);
    if (status == FSC_OK) {
        status = filter_files_cache_folder(&cache, error);
    }
    if (status == FSC_OK) {
        const fsc_filter_set_options options = {.size = sizeof options,
                                                .cache_folder = cache,
                                                .load_missing = load_missing,
                                                .data = made};
        status = fsc_filter_set_create(&options, &made->set, error);
    }
    free(cache);
    if (status != FSC_OK) {
        filter_files_destroy(made);
        return status;
    }
    *files = made;
    return FSC_OK;
}

void filter_files_destroy(filter_files *files)
{
    if (!files) {
        return;
    }
    while (files->first) {
        entry *removed = files->first;
        files->first = removed->next;
        free(removed->file.path);
        free(removed);
    }
    fsc_filter_set_destroy(files->set);
    free(files->folder);
    free(files);
}

fsc_filter_set *filter_files_set(const filter_files *files)
{
    return files ? files->set : NULL;
}

fsc_status filter_files_cache_folder(char **path, fsc_error *error)
{
    return user_folder_path(USER_FOLDER_CACHE, "compiled", path, error);
}

bool filter_files_has_extension(const char *path)
{
    return os_same_name(os_path_extension(path), "cu");
}

fsc_status filter_files_load(filter_files *files, const char *path, filter_file **file,
                             notes *found, fsc_error *error)
{
    char name[FSC_MAX_NAME_LENGTH + 1];
    const bool renamed = fsc_filter_name_for_file(path, name);
    *file = find_named(files, name);
    const filter_file *earlier = *file;
    if (earlier && !earlier->from_folder && strcmp(earlier->path, path) != 0 &&
        !file_would_replace(path, earlier->path)) {
        *file = NULL;
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "%s and %s would both be the filter %s; rename one of them", earlier->path,
                        path, name);
    }
    const fsc_status status = load(files, path, false, file, error);
    if (status == FSC_OK && renamed) {
        notes_add(found, "%s is built in, so this filter is called %s", name + strlen("my_"), name);
    }
    return status;
}

fsc_status filter_files_reload(filter_files *files, filter_file *file, const fsc_filter **version,
                               fsc_error *error)
{
    const fsc_status status = read_version(files, file->path, &file->watch, version, error);
    if (status == FSC_OK && strcmp(fsc_filter_text(*version), fsc_filter_text(file->filter)) == 0) {
        fsc_filter_release(*version);
        *version = fsc_filter_retain(file->filter);
    }
    return status;
}

fsc_status filter_files_accept(filter_files *files, filter_file *file, const fsc_filter *version,
                               fsc_error *error)
{
    const fsc_status status = fsc_filter_set_add(files->set, version, error);
    if (status == FSC_OK) {
        file->filter = version;
    }
    return status;
}

filter_file *filter_files_at(const filter_files *files, int index)
{
    entry *found = files ? files->first : NULL;
    for (; found && index > 0; index--) {
        found = found->next;
    }
    return found ? &found->file : NULL;
}

void filter_files_read_folder(filter_files *files)
{
    load_from_folder(files, NULL, NULL);
}

fsc_status filter_files_explain(fsc_status status, fsc_error *error)
{
    if (status != FSC_ERROR_UNKNOWN_FILTER) {
        return status;
    }
    const bool asks = error->message[strlen(error->message) - 1] == '?';
    return fsc_fail(error, FSC_ERROR_CONFIG, "%s%s a filter of your own needs --load FILE.cu",
                    error->message, asks ? " If not," : ";");
}
