/* The list is a file in the user's state folder, with a path on each line. */
#include "viewer/model/files/recent_files.h"

#include "io/files/file.h"
#include "platform/files/folder.h"
#include "viewer/model/files/state_file.h"

#include <stdlib.h>
#include <string.h>

static const char list_name[] = "recent";

void recent_files_read(path_list *recent)
{
    char *text = state_file_read(list_name);
    path_list_destroy(recent);
    if (text) {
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
    if (!text.failed) {
        state_file_write(list_name, text.bytes, text.size);
    }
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
    const fsc_status status = state_file_remove(list_name, error);
    recent_files_read(recent);
    return status;
}
