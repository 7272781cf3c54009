#include "cli/batch/skipped.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/common/command.h"
#include "platform/files/path.h"

enum { MOST_NAMED = 12, LONGEST_EXTENSION = 24 };

typedef struct tally {
    const char *extension;
    size_t count;
} tally;

fsc_status batch_skipped_add(path_list *extensions, const char *path, fsc_error *error)
{
    char extension[LONGEST_EXTENSION + 1];
    snprintf(extension, sizeof extension, "%s", os_path_extension(path));
    for (char *letter = extension; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return path_list_add(extensions, extension, error);
}

static bool is_text(const char *extension)
{
    static const char *const known[] = {"csv", "json", "md", "txt", "xml", "xmp", "yaml", "yml"};
    for (size_t index = 0; index < sizeof known / sizeof *known; index++) {
        if (strcmp(extension, known[index]) == 0) {
            return true;
        }
    }
    return false;
}

static int compare_extensions(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/* Inserts `next` into `commonest`, which is sorted by count, and drops the last. */
static void rank(tally commonest[MOST_NAMED], tally next)
{
    int place = 0;
    while (place < MOST_NAMED && commonest[place].count >= next.count) {
        place++;
    }
    if (place < MOST_NAMED) {
        memmove(commonest + place + 1, commonest + place, (MOST_NAMED - 1 - place) * sizeof next);
        commonest[place] = next;
    }
}

static void print_note(const tally commonest[MOST_NAMED], size_t total)
{
    char text[(MOST_NAMED + 1) * (LONGEST_EXTENSION + 32)];
    size_t length = 0;
    size_t others = total;
    for (const tally *kind = commonest; kind < commonest + MOST_NAMED && kind->count > 0; kind++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%zu %s%s",
                                   length > 0 ? ", " : "", kind->count,
                                   *kind->extension ? "." : "with none", kind->extension);
        others -= kind->count;
    }
    if (others > 0) {
        snprintf(text + length, sizeof text - length, ", %zu more", others);
    }
    command_note("skipped %zu file%s by extension: %s", total, total == 1 ? "" : "s", text);
}

void batch_skipped_report(path_list *extensions)
{
    if (extensions->count == 0) {
        return;
    }
    char **sorted = extensions->paths;
    qsort(sorted, extensions->count, sizeof *sorted, compare_extensions);
    tally commonest[MOST_NAMED] = {{0}};
    bool only_text = true;
    for (size_t start = 0, end = 0; start < extensions->count; start = end) {
        while (end < extensions->count && strcmp(sorted[start], sorted[end]) == 0) {
            end++;
        }
        rank(commonest, (tally){sorted[start], end - start});
        only_text = only_text && is_text(sorted[start]);
    }
    if (!only_text) {
        print_note(commonest, extensions->count);
    }
}
