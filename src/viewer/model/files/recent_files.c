/* The list is a file in the user's state folder, with a path on each line. */
#include "viewer/model/files/recent_files.h"

#include "io/files/file.h"
#include "io/files/user_folders.h"
#include "platform/files/folder.h"
#include "platform/files/path.h"
#include "platform/files/private.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LIST = 1 << 16 };

/* NULL if the user has no such folder. */
static char *list_path(void)
{
    char *path = NULL;
    user_folder_path(USER_FOLDER_STATE, "recent", &path, NULL);
    return path;
}

void recent_files_read(path_list *recent)
{
    char *path = list_path();
    char *text = NULL;
    size_t size = 0;
    path_list_destroy(recent);
    if (path && os_file_read_start(path, LONGEST_LIST, &text, &size) == 0) {
        char *end;
        for (char *line = text; recent->count < MOST_RECENT_FILES && (end = strchr(line, '\n'));
             line = end + 1) {
            *end = '\0';
            if (line[0] == '/') {
                path_list_add(recent, line, NULL);
            }
        }
    }
    free(text);
    free(path);
}

static void write_list(const char *first, const path_list *others)
{
    buffer text = {0};
    for (size_t i = 0; i <= others->count; i++) {
        const char *line = i == 0 ? first : others->paths[i - 1];
        if (i == 0 || strcmp(line, first) != 0) {
            buffer_append(&text, line, strlen(line));
            buffer_append(&text, "\n", 1);
        }
    }
    char *path = list_path();
    char *folder = path ? os_path_folder(path) : NULL;
    if (!text.failed && folder && os_folder_make(folder) == 0) {
        file_write(path, text.bytes, text.size, NULL);
    }
    free(folder);
    free(path);
    buffer_destroy(&text);
}

void recent_files_add(path_list *recent, const char *path)
{
    char *whole = file_is_stream(path) ? NULL : os_folder_locate(path);
    recent_files_read(recent);
    const bool is_first = whole && recent->count > 0 && strcmp(recent->paths[0], whole) == 0;
    if (whole && !is_first && !strchr(whole, '\n')) {
        write_list(whole, recent);
        recent_files_read(recent);
    }
    free(whole);
}

fsc_status recent_files_clear(path_list *recent, fsc_error *error)
{
    char *path = list_path();
    fsc_status status = FSC_OK;
    if (path && remove(path) != 0 && errno != ENOENT) {
        status = fsc_fail(error, FSC_ERROR_IO, "cannot remove %s: %s", path, strerror(errno));
    }
    free(path);
    recent_files_read(recent);
    return status;
}
