/* An entry is named for its key's hash, and holds a header, the whole key, the binary and the log.
 * So two keys with one hash only replace each other. */
#include "base/cache.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/files/folder.h"
#include "platform/files/info.h"
#include "platform/files/output.h"
#include "platform/files/path.h"
#include "platform/files/private.h"

enum { MOST_ENTRIES = 256, MOST_BYTES = 64 << 20, LARGEST_ENTRY = 16 << 20 };
enum { KEY, BINARY, LOG, PARTS };

#define EXTENSION "compiled"

typedef struct header {
    uint64_t sizes[PARTS];
    uint64_t checksum; /* of the parts */
} header;

/* FNV-1a. */
static uint64_t hash_of(const fsc_text *parts, int count)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (const fsc_text *part = parts; part < parts + count; part++) {
        for (size_t index = 0; index < part->size; index++) {
            hash = (hash ^ (uint8_t)part->bytes[index]) * 0x100000001B3U;
        }
    }
    return hash;
}

static fsc_text text_of(const char *key)
{
    return (fsc_text){(char *)key, strlen(key)};
}

/* NULL if the folder cannot be used. */
static char *path_of(const char *folder, const char *key)
{
    const fsc_text text = text_of(key);
    return folder && os_private_folder_make(folder) == 0
               ? os_path_format("%s/%016" PRIx64 "." EXTENSION, folder, hash_of(&text, 1))
               : NULL;
}

/* Points `parts` into the entry, if it is whole. */
static bool split_entry(const fsc_text *entry, fsc_text parts[PARTS])
{
    header stated;
    if (entry->size < sizeof stated) {
        return false;
    }
    memcpy(&stated, entry->bytes, sizeof stated);
    size_t offset = sizeof stated;
    for (int part = 0; part < PARTS; part++) {
        if (stated.sizes[part] > entry->size - offset) {
            return false;
        }
        parts[part] = (fsc_text){entry->bytes + offset, (size_t)stated.sizes[part]};
        offset += parts[part].size;
    }
    return hash_of(parts, PARTS) == stated.checksum;
}

static bool copy_text(const fsc_text *from, fsc_text *to)
{
    *to = (fsc_text){calloc(from->size + 1, 1), from->size};
    return to->bytes && memcpy(to->bytes, from->bytes, from->size);
}

bool fsc_cache_find(const char *folder, const char *key, fsc_compiled *found)
{
    char *path = path_of(folder, key);
    fsc_text entry = {0};
    fsc_text parts[PARTS];
    *found = (fsc_compiled){0};
    const bool usable =
        path && os_file_read_start(path, LARGEST_ENTRY, &entry.bytes, &entry.size) == 0 &&
        split_entry(&entry, parts) && parts[KEY].size == strlen(key) &&
        memcmp(parts[KEY].bytes, key, parts[KEY].size) == 0 &&
        copy_text(&parts[BINARY], &found->binary) && copy_text(&parts[LOG], &found->log);
    if (!usable) {
        fsc_compiled_free(found);
    }
    free(entry.bytes);
    free(path);
    return usable;
}

typedef struct survey {
    const char *folder;
    int count;
    uint64_t bytes;
    char *oldest;
    int64_t oldest_time;
} survey;

static int survey_entry(const char *name, void *data)
{
    survey *found = data;
    char *path =
        strcmp(os_path_extension(name), EXTENSION) == 0 ? os_path_join(found->folder, name) : NULL;
    if (!path) {
        return 0;
    }
    const os_file_info file = os_file_describe(path);
    found->count++;
    found->bytes += file.size;
    if (found->oldest && file.changed >= found->oldest_time) {
        free(path);
        return 0;
    }
    free(found->oldest);
    found->oldest = path;
    found->oldest_time = file.changed;
    return 0;
}

/* Says whether it removed one. */
static bool remove_oldest_if_full(const char *folder)
{
    survey found = {.folder = folder};
    (void)os_folder_list(folder, OS_ENTRY_FILE, survey_entry, &found);
    const bool full = found.count > MOST_ENTRIES || found.bytes > MOST_BYTES;
    const bool removed = full && remove(found.oldest) == 0;
    free(found.oldest);
    return removed;
}

void fsc_cache_store(const char *folder, const char *key, const fsc_compiled *compiled)
{
    const fsc_text parts[PARTS] = {text_of(key), compiled->binary, compiled->log};
    const header stated = {{parts[KEY].size, parts[BINARY].size, parts[LOG].size},
                           hash_of(parts, PARTS)};
    const size_t size = sizeof stated + parts[KEY].size + parts[BINARY].size + parts[LOG].size;
    char *path = size <= LARGEST_ENTRY ? path_of(folder, key) : NULL;
    os_output *file = NULL;
    bool written = path && os_file_describe(path).kind != OS_FILE_STREAM &&
                   os_output_open(path, &file, NULL) == FSC_OK &&
                   os_output_write(file, &stated, sizeof stated, NULL) == FSC_OK;
    for (const fsc_text *part = parts; written && part < parts + PARTS; part++) {
        written = os_output_write(file, part->bytes, part->size, NULL) == FSC_OK;
    }
    written = written && os_output_commit(file, NULL, NULL) == FSC_OK;
    os_output_close(file);
    free(path);
    while (written && remove_oldest_if_full(folder)) {
    }
}

void fsc_compiled_free(fsc_compiled *compiled)
{
    free(compiled->binary.bytes);
    free(compiled->log.bytes);
    *compiled = (fsc_compiled){0};
}
