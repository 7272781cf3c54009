#include "platform/files/private.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/files/folder.h"
#include "platform/files/info.h"
#include "platform/files/input.h"
#include "platform/files/path.h"

int os_private_folder_make(const char *path)
{
    if (mkdir(path, S_IRWXU) != 0 && errno == ENOENT) {
        char *above = os_path_folder(path);
        if (above && os_folder_make(above) == 0) {
            (void)mkdir(path, S_IRWXU);
        }
        free(above);
    }
    struct stat found;
    if (stat(path, &found) != 0) {
        return errno;
    }
    if (!S_ISDIR(found.st_mode)) {
        return ENOTDIR;
    }
    return found.st_uid == geteuid() && !(found.st_mode & (S_IWGRP | S_IWOTH)) ? 0 : EPERM;
}

static int make_temporary_in(const char *folder, char **path)
{
    *path = os_path_join(folder, "filterscope-XXXXXX");
    if (*path && mkdtemp(*path)) {
        return 0;
    }
    const int cause = *path ? errno : ENOMEM;
    free(*path);
    *path = NULL;
    return cause;
}

int os_temporary_folder_make(char **path)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen == '/' && make_temporary_in(chosen, path) == 0
               ? 0
               : make_temporary_in("/tmp", path);
}

static int remove_entry(const char *name, void *folder)
{
    char *path = os_path_join(folder, name);
    if (path) {
        (void)unlink(path);
    }
    free(path);
    return 0;
}

void os_temporary_folder_remove(char *path)
{
    if (path) {
        (void)os_folder_list(path, OS_ENTRY_FILE, remove_entry, path);
        (void)rmdir(path);
    }
    free(path);
}

int os_file_create(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wbxe");
    if (!file) {
        return errno;
    }
    const int cause = fwrite(bytes, 1, size, file) == size ? 0 : errno;
    return fclose(file) == 0 ? cause : errno;
}

int os_file_read_start(const char *path, size_t most, char **bytes, size_t *size)
{
    *bytes = NULL;
    *size = 0;
    os_input *input = NULL;
    int cause =
        os_file_describe(path).kind == OS_FILE_REGULAR ? os_input_open(path, &input) : ENOENT;
    if (cause == 0) {
        const size_t wanted = os_input_size(input) < most ? (size_t)os_input_size(input) : most;
        *bytes = calloc(wanted + 1, 1);
        cause = *bytes ? os_input_read_at(input, 0, *bytes, wanted, size) : ENOMEM;
    }
    os_input_close(input);
    if (cause != 0) {
        free(*bytes);
        *bytes = NULL;
        *size = 0;
    }
    return cause;
}
