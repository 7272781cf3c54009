#include "viewer/model/live/live_file.h"

#include "platform/wording/spelling.h"
#include "viewer/common/text.h"

#include <stdlib.h>
#include <string.h>

enum { LISTING_LINES = 6, LISTING_COLUMNS = 240 };

/* Points `*holder` at `next`, as picture_hold does. */
static void hold(const fsc_filter **holder, const fsc_filter *next)
{
    fsc_filter_retain(next);
    fsc_filter_release(*holder);
    *holder = next;
}

live_file *live_file_find(live_file *list, const char *name)
{
    while (list && !os_same_name(list->name, name)) {
        list = list->next;
    }
    return list;
}

live_file *live_file_add(live_file **list, const char *path)
{
    char name[FSC_MAX_NAME_LENGTH + 1];
    fsc_filter_name_for_file(path, name);
    while (*list && !os_same_name((*list)->name, name)) {
        list = &(*list)->next;
    }
    char *copy = strdup(path);
    if (copy && !*list) {
        *list = calloc(1, sizeof **list);
    }
    if (!copy || !*list) {
        free(copy);
        return NULL;
    }
    free((*list)->path);
    (*list)->path = copy;
    memcpy((*list)->name, name, sizeof name);
    return *list;
}

void live_file_destroy_all(live_file *list)
{
    for (live_file *next; list; list = next) {
        next = list->next;
        fsc_filter_release(list->candidate);
        fsc_filter_release(list->passed);
        free(list->path);
        free(list);
    }
}

/* Keeps the first few lines, from that of the first error on. */
static void write_listing(char listing[CODE_LISTING_SIZE], const char *messages)
{
    const char *line = strstr(messages, ": error: ");
    while (line && line > messages && line[-1] != '\n') {
        line--;
    }
    listing[0] = '\0';
    for (int count = 0; line && *line && count < LISTING_LINES; count++) {
        const size_t length = strcspn(line, "\n");
        char text[LISTING_COLUMNS] = "";
        text_append(text, sizeof text, "%.*s", (int)length, line);
        for (char *tab; (tab = strchr(text, '\t'));) {
            *tab = ' ';
        }
        text_make_printable(text);
        text_append(listing, CODE_LISTING_SIZE, "%s%s", count > 0 ? "\n" : "", text);
        line += length + (line[length] == '\n');
    }
}

void live_file_judge(live_file *self, const fsc_error *fault, const char *compiler_messages)
{
    if (!fault && self->candidate) {
        hold(&self->passed, self->candidate);
    }
    hold(&self->candidate, NULL);
    self->fault = fault ? *fault : (fsc_error){0};
    self->fault_is_new = true;
    write_listing(self->listing, fault ? compiler_messages : "");
}

static bool same_text(const fsc_filter *first, const fsc_filter *second)
{
    return first && second && strcmp(fsc_filter_text(first), fsc_filter_text(second)) == 0;
}

static fsc_status read_version(live_file *self, filter_files *files, const fsc_filter **version,
                               fsc_error *error)
{
    if (self->loaded) {
        return filter_files_reload(files, self->loaded, version, error);
    }
    filter_file *loaded = NULL;
    const fsc_status status = filter_files_load(files, self->path, &loaded, NULL, error);
    if (status == FSC_OK) { /* it takes the place of any other file of its name */
        self->loaded = loaded;
        *version = fsc_filter_retain(loaded->filter);
        hold(&self->candidate, NULL);
        hold(&self->passed, NULL);
    }
    return status;
}

void live_file_read(live_file *self, filter_files *files)
{
    messages_trace("read %s", self->path);
    self->watch.loaded = os_stamp_for_reading(self->path);
    const fsc_filter *version = NULL;
    fsc_error error;
    if (read_version(self, files, &version, &error) != FSC_OK) {
        live_file_judge(self, &error, "");
    } else if (same_text(version, self->passed)) {
        hold(&self->candidate, NULL);
        live_file_judge(self, NULL, "");
    } else if (!same_text(version, self->candidate)) {
        hold(&self->candidate, version);
    }
    fsc_filter_release(version);
}

void live_file_try_again(live_file *self)
{
    if (!self->candidate) {
        hold(&self->candidate, self->passed);
    }
    hold(&self->passed, NULL);
}
