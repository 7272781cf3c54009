#include "viewer/panel/files/typed_path.h"

#include "platform/files/folder.h"
#include "platform/files/path.h"
#include "platform/text.h"
#include "viewer/common/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *typed_path_name(typed_path *self)
{
    return self->text + (os_path_name(self->text) - self->text);
}

static void list_folder(typed_path *self)
{
    const char *folder = self->folder[0] ? self->folder : ".";
    path_list_destroy(&self->entries);
    path_list_add(&self->entries, "..", NULL);
    self->failure.message[0] = '\0';
    folder_list_folders_and_links(folder, &self->entries, &self->failure);
    self->folder_count = self->entries.count;
    folder_list_files(folder, self->wanted, &self->entries, NULL);
    free(self->matches);
    self->matches = calloc(self->entries.count + 1, sizeof *self->matches);
}

void typed_path_update(typed_path *self)
{
    const char *name = typed_path_name(self);
    char *folder = os_path_format("%.*s", (int)(name - self->text), self->text);
    if (folder && (!self->folder || strcmp(folder, self->folder) != 0)) {
        free(self->folder);
        self->folder = folder;
        list_folder(self);
    } else {
        free(folder);
    }
    const size_t length = self->is_new_name ? 0 : strlen(name);
    self->match_count = 0;
    for (size_t entry = 0; self->matches && entry < self->entries.count; entry++) {
        if (strncmp(os_path_name(self->entries.paths[entry]), name, length) == 0) {
            self->matches[self->match_count++] = entry;
        }
    }
}

/* A path from the root takes the place of the folder that was offered. */
void typed_path_append(typed_path *self, const char *text)
{
    if (text[0] == '/' && !*typed_path_name(self)) {
        self->text[0] = '\0';
    }
    text_append(self->text, sizeof self->text, "%.*s", (int)strcspn(text, "\r\n"), text);
    typed_path_update(self);
}

void typed_path_append_character(typed_path *self, uint32_t character)
{
    static const uint8_t first_marks[] = {0, 0xc0, 0xe0, 0xf0};
    char utf8[5] = "";
    const int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (int i = more; i > 0; i--, character >>= 6) {
        utf8[i] = (char)(0x80 | (character & 0x3f));
    }
    utf8[0] = (char)(first_marks[more] | character);
    typed_path_append(self, utf8);
}

void typed_path_delete_character(typed_path *self)
{
    if (self->text[0]) {
        self->text[os_utf8_boundary(self->text, strlen(self->text) - 1)] = '\0';
        typed_path_update(self);
    }
}

void typed_path_go_to(typed_path *self, const char *folder)
{
    char *located = os_folder_locate(folder);
    char *whole =
        located ? os_path_join(located, self->is_new_name ? typed_path_name(self) : "") : NULL;
    if (whole) {
        snprintf(self->text, sizeof self->text, "%s", whole);
        typed_path_update(self);
    }
    free(whole);
    free(located);
}

const char *typed_path_match_name(const typed_path *self, int match)
{
    return os_path_name(self->entries.paths[self->matches[match]]);
}

bool typed_path_match_is_folder(const typed_path *self, int match)
{
    return self->matches[match] < self->folder_count;
}

void typed_path_take_match(typed_path *self, int match)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", self->folder, typed_path_match_name(self, match));
    if (typed_path_match_is_folder(self, match)) {
        typed_path_go_to(self, path);
    } else {
        memcpy(self->text, path, sizeof path);
        typed_path_update(self);
    }
}

void typed_path_clear(typed_path *self)
{
    free(self->folder);
    free(self->matches);
    path_list_destroy(&self->entries);
    *self = (typed_path){0};
}
