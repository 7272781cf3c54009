#include "viewer/panel/file_chooser.h"

#include "io/image.h"
#include "platform/files/path.h"
#include "platform/text.h"
#include "viewer/common/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PADDING = 8 };

static const char parent_name[] = "..";

/* What follows the last slash, where more is typed. */
static char *typed_name(file_chooser *self)
{
    return self->typed + (os_path_name(self->typed) - self->typed);
}

/* Lists the typed folder again if that has changed. One that cannot be read is empty. */
static void follow_typing(file_chooser *self)
{
    char *folder = os_path_format("%.*s", (int)(typed_name(self) - self->typed), self->typed);
    self->chosen = self->list.first = 0;
    if (!folder || (self->folder && strcmp(folder, self->folder) == 0)) {
        free(folder);
        return;
    }
    free(self->folder);
    self->folder = folder;
    path_list_destroy(&self->entries);
    self->entries = (path_list){0};
    path_list_add(&self->entries, parent_name, NULL);
    folder_list_folders(folder[0] ? folder : ".", &self->entries, NULL);
    self->folder_count = self->entries.count;
    image_list_folder(folder[0] ? folder : ".", &self->entries, NULL);
}

/* It starts in the folder of the image on show. */
static void open_chooser(const workbench *bench, file_chooser *self)
{
    const char *path = bench->browser ? browser_path(bench->browser) : NULL;
    if (!self->folder) {
        snprintf(self->typed, sizeof self->typed, "%s", path ? path : "");
        *typed_name(self) = '\0';
        follow_typing(self);
    }
}

/* The first entry from `entry` on that starts with the typed name, or their count. */
static size_t next_match(file_chooser *self, size_t entry)
{
    const char *start = typed_name(self);
    while (entry < self->entries.count &&
           strncmp(os_path_name(self->entries.paths[entry]), start, strlen(start)) != 0) {
        entry++;
    }
    return entry;
}

static size_t find_match(file_chooser *self, int number)
{
    size_t entry = next_match(self, 0);
    while (number-- > 0 && entry < self->entries.count) {
        entry = next_match(self, entry + 1);
    }
    return entry;
}

static int count_matches(file_chooser *self)
{
    int count = 0;
    for (size_t entry = 0; (entry = next_match(self, entry)) < self->entries.count; entry++) {
        count++;
    }
    return count;
}

/* Takes the last folder off the path, where it has one to take. */
static bool go_up(file_chooser *self)
{
    const size_t length = strlen(self->typed);
    if (length < 2) {
        return length == 1;
    }
    self->typed[length - 1] = '\0';
    char *name = typed_name(self);
    const bool named = name[strspn(name, ".")] != '\0';
    self->typed[length - 1] = '/';
    if (named) {
        *name = '\0';
    }
    return named;
}

/* Goes into a folder, or opens an image. With no such entry, it opens what was typed. */
static void choose(workbench *bench, file_chooser *self, size_t entry)
{
    const bool is_folder = entry < self->folder_count;
    if (entry < self->entries.count) {
        *typed_name(self) = '\0';
        if (entry > 0 || !go_up(self)) {
            text_append(self->typed, sizeof self->typed, "%s%s",
                        os_path_name(self->entries.paths[entry]), is_folder ? "/" : "");
        }
    }
    if (is_folder) {
        follow_typing(self);
        return;
    }
    fsc_error error;
    if (workbench_open_input(bench, self->typed, &error) != FSC_OK) {
        messages_notice(&bench->notices, NOTICE_HINT, "%s", error.message);
    }
    bench->dialog = DIALOG_NONE;
}

static void encode_utf8(uint32_t character, char bytes[4])
{
    static const uint8_t first_marks[] = {0, 0xc0, 0xe0, 0xf0};
    const int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (int i = more; i > 0; i--, character >>= 6) {
        bytes[i] = (char)(0x80 | (character & 0x3f));
    }
    bytes[0] = (char)(first_marks[more] | character);
}

/* A path from the root takes the place of the folder that was offered. */
static void type(file_chooser *self, const char *text)
{
    if (text[0] == '/' && !*typed_name(self)) {
        self->typed[0] = '\0';
    }
    text_append(self->typed, sizeof self->typed, "%.*s", (int)strcspn(text, "\r\n"), text);
    follow_typing(self);
}

void panel_file_chooser_press(workbench *bench, file_chooser *self, const window_event *event)
{
    open_chooser(bench, self);
    const uint32_t key = event->chord.key;
    const size_t length = strlen(self->typed);
    if (key == KEY_ESCAPE) {
        bench->dialog = DIALOG_NONE;
    } else if (key == KEY_ENTER) {
        choose(bench, self, find_match(self, self->chosen));
    } else if (key == KEY_UP || key == KEY_DOWN) {
        const int next = self->chosen + (key == KEY_UP ? -1 : 1);
        self->chosen = next >= 0 && next < count_matches(self) ? next : self->chosen;
        self->chosen_by_key = true;
    } else if (key == KEY_BACKSPACE && length > 0) {
        self->typed[os_utf8_boundary(self->typed, length - 1)] = '\0';
        follow_typing(self);
    } else if (key_chord_equal(event->chord, (key_chord){'v', MODIFIER_CONTROL})) {
        type(self, ui_clipboard());
    } else if (event->character) {
        char bytes[5] = "";
        encode_utf8(event->character, bytes);
        type(self, bytes);
    }
}

/* Its end, if it is too long. */
static void build_path(const file_chooser *self, ui_box line)
{
    char text[CHOOSER_PATH_SIZE + 1];
    snprintf(text, sizeof text, "%s|", self->typed);
    text_make_printable(text);
    ui_fill(line, COLOUR_WELL, ROUNDING);
    line = box_inset(line, PADDING, 0);
    const size_t longest = (size_t)line.width / 4; /* no letter is narrower */
    size_t start = strlen(text) > longest ? strlen(text) - longest : 0;
    while (text[start] &&
           ui_measure(UI_BODY, text + os_utf8_boundary(text, start), 0).width > line.width) {
        start++;
    }
    ui_text(line, UI_BODY, COLOUR_TEXT, 0, text + os_utf8_boundary(text, start));
}

void panel_file_chooser_build(panel_frame *frame, file_chooser *self, ui_box box)
{
    open_chooser(frame->bench, self);
    ui_box line = box_cut_top(&box, CONTROL_HEIGHT);
    ui_text(line, UI_STRONG, COLOUR_TEXT, 0, "Open a second image");
    ui_text(line, UI_SMALL, COLOUR_FAINT, 1, "Choose it, type its path, or drop it here");
    build_path(self, box_cut_top(&box, CONTROL_HEIGHT));
    box_cut_top(&box, PADDING);
    widget_list *list = &self->list;
    widget_scroll_list(list, &box, count_matches(self), CONTROL_HEIGHT,
                       self->chosen_by_key ? self->chosen : -1);
    self->chosen_by_key = false;
    size_t entry = find_match(self, list->first);
    for (int row = list->first; row < list->end; row++, entry = next_match(self, entry + 1)) {
        line = box_cut_top(&box, CONTROL_HEIGHT);
        if (row == self->chosen || row == list->hovered) {
            ui_fill(line, row == self->chosen ? COLOUR_ACCENT_FILL : COLOUR_RAISED, ROUNDING);
        }
        char name[512];
        snprintf(name, sizeof name, "%s%s", os_path_name(self->entries.paths[entry]),
                 entry < self->folder_count ? "/" : "");
        text_make_printable(name);
        ui_text(box_inset(line, PADDING, 0), UI_BODY, COLOUR_TEXT, 0, name);
    }
    if (list->clicked) {
        choose(frame->bench, self, find_match(self, list->hovered));
    }
}

void panel_file_chooser_close(file_chooser *self)
{
    if (self->folder) {
        free(self->folder);
        path_list_destroy(&self->entries);
        *self = (file_chooser){0};
    }
}
