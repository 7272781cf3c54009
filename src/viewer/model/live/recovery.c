#include "viewer/model/live/recovery.h"

#include "io/files/file.h"
#include "io/files/folder.h"
#include "io/files/user_folders.h"
#include "platform/clock.h"
#include "platform/crash.h"
#include "platform/files/path.h"
#include "viewer/common/text.h"
#include "viewer/model/chains.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HOW_TO_OPEN "open them with -c %s, and --load for their filters"

static const char crash_message[] = "filterscope: crashed while a loaded filter was in use";

/* The caller frees it. NULL for a user with no home folder. */
static char *find_folder(void)
{
    char *folder = NULL;
    user_folder_path(USER_FOLDER_STATE, "recovery", &folder, NULL);
    return folder;
}

static bool lock_marker(const char *marker, os_lock *lock)
{
    char *inside = os_path_join(marker, "lock");
    const bool locked = inside && os_lock_folder_of(inside, 0, lock);
    free(inside);
    return locked;
}

void recovery_announce(notice_set *notices)
{
    char *folder = find_folder();
    path_list markers = {0};
    if (folder && folder_exists(folder)) {
        folder_list_folders(folder, &markers, NULL);
    }
    for (size_t i = 0; i < markers.count; i++) {
        os_lock lock = {0};
        char *path = os_path_format("%s.json", markers.paths[i]);
        if (path && lock_marker(markers.paths[i], &lock) && remove(markers.paths[i]) == 0 &&
            file_exists(path)) {
            messages_notice(notices, NOTICE_LASTING,
                            "a viewer ended with unsaved chains; " HOW_TO_OPEN, path);
        }
        os_unlock(&lock);
        free(path);
    }
    path_list_destroy(&markers);
    free(folder);
}

static fsc_status choose_paths(recovery_copy *self, fsc_error *error)
{
    char *folder = find_folder();
    if (!folder) {
        return fsc_fail(error, FSC_ERROR_IO, "set HOME or XDG_STATE_HOME");
    }
    free(self->marker);
    self->marker = os_path_format("%s/%lld", folder, (long long)os_calendar_nanoseconds() / 1000);
    free(folder);
    const fsc_status status = self->marker ? folder_make(self->marker, error) : FSC_OK;
    if (status != FSC_OK) {
        return status;
    }
    self->path = self->marker ? os_path_format("%s.json", self->marker) : NULL;
    if (!self->path) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    lock_marker(self->marker, &self->lock);
    messages_print("in case a loaded filter fails, unsaved chains are copied to %s", self->path);
    return FSC_OK;
}

/* Leaves `text` empty if no chain is unsaved. */
static fsc_status format_unsaved(const chain_list *chains, fsc_text *text, fsc_error *error)
{
    fsc_status status = FSC_OK;
    for (int i = 0; i < chains->count && status == FSC_OK; i++) {
        const chain_entry *entry = chains->entries[i];
        if (chain_entry_edited(entry)) {
            fsc_text longer = {0};
            status = fsc_config_edit_with(filter_files_set(chains->filter_files), text->bytes,
                                          text->size, "the recovery copy", entry->name,
                                          entry->history.chain, &longer, error);
            fsc_text_destroy(text);
            *text = longer;
        }
    }
    return status;
}

/* Writing over the old copy would wait for the disk at each step of a slider. This has only to
 * outlast the process, so a new file takes its name. */
static fsc_status write_copy(recovery_copy *self, const fsc_text *text, fsc_error *error)
{
    fsc_status status = self->path ? FSC_OK : choose_paths(self, error);
    if (status != FSC_OK) {
        return status;
    }
    char *fresh = os_path_format("%s.new", self->path);
    status = fresh ? file_write(fresh, text->bytes, text->size, error)
                   : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    if (status == FSC_OK && rename(fresh, self->path) != 0) {
        status = fsc_fail(error, FSC_ERROR_IO, "%s: %s", self->path, strerror(errno));
    }
    free(fresh);
    return status;
}

static void prepare_for_crash(const recovery_copy *self)
{
    char text[FSC_MESSAGE_SIZE * 2] = "";
    text_append(text, sizeof text, "%s", crash_message);
    if (self->exists) {
        text_append(text, sizeof text, "; the unsaved chains are kept: " HOW_TO_OPEN, self->path);
    }
    text_make_printable(text);
    text_append(text, sizeof text, "\n");
    os_crash_with_message(text);
}

void recovery_update(recovery_copy *self, const chain_list *chains, notice_set *notices)
{
    const chain_entry *entry = chains->entries[chains->current];
    const bool edited = chain_entry_edited(entry);
    if (chains_same(self->seen, entry->history.chain) && edited == self->seen_edited) {
        return;
    }
    const bool is_first = !self->seen, existed = self->exists;
    chains_assign(&self->seen, entry->history.chain, NULL);
    self->seen_edited = edited;

    fsc_text text = {0};
    fsc_error error;
    fsc_status status = format_unsaved(chains, &text, &error);
    if (status == FSC_OK && text.size > 0) {
        status = write_copy(self, &text, &error);
        self->exists |= status == FSC_OK;
    } else if (status == FSC_OK && self->exists) {
        self->exists = remove(self->path) != 0;
    }
    if (status != FSC_OK && !self->has_failed) {
        messages_notice(notices, NOTICE_WARNING, "unsaved chains have no recovery copy: %s",
                        error.message);
    }
    self->has_failed = status != FSC_OK;
    if (is_first || existed != self->exists) {
        prepare_for_crash(self);
    }
    fsc_text_destroy(&text);
}

void recovery_destroy(recovery_copy *self)
{
    if (self->path) {
        remove(self->path);
        remove(self->marker);
        self->exists = false;
        prepare_for_crash(self);
    }
    os_unlock(&self->lock);
    fsc_chain_destroy(self->seen);
    free(self->path);
    free(self->marker);
}
