#include "viewer/model/files/state_file.h"

#include "io/files/file.h"
#include "io/files/user_folders.h"
#include "platform/files/folder.h"
#include "platform/files/path.h"
#include "platform/files/private.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 1 << 16, GREATEST_NUMBER = 1 << 20 };

/* NULL if the user has no such folder. */
static char *path_of(const char *name)
{
    char *path = NULL;
    user_folder_path(USER_FOLDER_STATE, name, &path, NULL);
    return path;
}

char *state_file_read(const char *name)
{
    char *path = path_of(name);
    char *text = NULL;
    size_t size = 0;
    if (!path || os_file_read_start(path, LONGEST_TEXT, &text, &size) != 0) {
        free(text);
        text = NULL;
    }
    free(path);
    return text;
}

void state_file_write(const char *name, const void *text, size_t size)
{
    char *path = path_of(name);
    char *folder = path ? os_path_folder(path) : NULL;
    if (folder && os_folder_make(folder) == 0) {
        file_write(path, text, size, NULL);
    }
    free(folder);
    free(path);
}

fsc_status state_file_remove(const char *name, fsc_error *error)
{
    char *path = path_of(name);
    fsc_status status = FSC_OK;
    if (path && remove(path) != 0 && errno != ENOENT) {
        status = fsc_fail(error, FSC_ERROR_IO, "cannot remove %s: %s", path, strerror(errno));
    }
    free(path);
    return status;
}

int state_file_read_number(const char *name)
{
    char *text = state_file_read(name);
    const long number = text ? strtol(text, NULL, 10) : 0;
    free(text);
    return number > 0 && number <= GREATEST_NUMBER ? (int)number : 0;
}

void state_file_write_number(const char *name, int number)
{
    char text[16];
    state_file_write(name, text, (size_t)snprintf(text, sizeof text, "%d\n", number));
}
