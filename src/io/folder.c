#include "io/folder.h"

#include "io/image.h"
#include "io/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Takes `path`, which may be NULL because memory ran out. */
static fsc_status adopt(path_list *list, char *path, fsc_error *error)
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
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
    }
    list->paths[list->count++] = path;
    return FSC_OK;
}

fsc_status path_list_add(path_list *list, const char *path, fsc_error *error)
{
    return adopt(list, strdup(path), error);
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
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool folder_is_same(const char *first, const char *second)
{
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

/* Returns an errno, or 0. Another thread or machine may be making the same folder. */
static int make_one(const char *path)
{
    if (mkdir(path, 0777) == 0) {
        return 0;
    }
    int cause = errno == EEXIST ? ENOTDIR : errno;
    return folder_exists(path) ? 0 : cause;
}

fsc_status folder_make(const char *path, fsc_error *error)
{
    if (folder_exists(path)) {
        return FSC_OK;
    }
    char *part = strdup(path);
    int cause = part ? 0 : ENOMEM;
    for (size_t index = 0; cause == 0 && path[index]; index++) {
        if (index > 0 && path[index] == '/') {
            part[index] = '\0';
            cause = make_one(part);
            part[index] = '/';
        }
    }
    free(part);
    cause = cause ? cause : make_one(path);
    if (cause != 0) {
        return fsc_fail(error, FSC_ERROR_IO, "cannot make the folder %s: %s", path,
                        strerror(cause));
    }
    return FSC_OK;
}

/* A broken link counts as a file, so that it is reported and not passed over. */
static bool is_file(DIR *folder, const struct dirent *entry)
{
    struct stat facts;
    return entry->d_type == DT_REG || fstatat(dirfd(folder), entry->d_name, &facts, 0) != 0 ||
           S_ISREG(facts.st_mode);
}

static bool is_image(DIR *folder, const struct dirent *entry)
{
    return image_has_known_extension(entry->d_name) && is_file(folder, entry);
}

static bool is_folder(DIR *folder, const struct dirent *entry)
{
    struct stat facts;
    if (entry->d_type != DT_UNKNOWN) {
        return entry->d_type == DT_DIR;
    }
    return fstatat(dirfd(folder), entry->d_name, &facts, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISDIR(facts.st_mode);
}

static int compare_paths(const void *first, const void *second)
{
    return path_compare_naturally(*(char *const *)first, *(char *const *)second);
}

static fsc_status fail_to_list(const char *path, fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_IO, "cannot read the folder %s: %s", path, strerror(errno));
}

static fsc_status list_entries(const char *path, bool (*wanted)(DIR *, const struct dirent *),
                               path_list *list, fsc_error *error)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return fail_to_list(path, error);
    }
    size_t first = list->count;
    fsc_status status = FSC_OK;
    while (status == FSC_OK) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            status = errno ? fail_to_list(path, error) : FSC_OK;
            break;
        }
        if (entry->d_name[0] != '.' && wanted(folder, entry)) {
            status = adopt(list, path_join(path, entry->d_name), error);
        }
    }
    closedir(folder);
    if (list->count > first) {
        qsort(list->paths + first, list->count - first, sizeof *list->paths, compare_paths);
    }
    return status;
}

fsc_status folder_list_images(const char *folder, path_list *list, fsc_error *error)
{
    return list_entries(folder, is_image, list, error);
}

fsc_status folder_list_files(const char *folder, path_list *list, fsc_error *error)
{
    return list_entries(folder, is_file, list, error);
}

fsc_status folder_list_folders(const char *folder, path_list *list, fsc_error *error)
{
    return list_entries(folder, is_folder, list, error);
}
