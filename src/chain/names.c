#include "chain/names.h"

#include <stdlib.h>
#include <string.h>

#include "chain/builder.h"
#include "platform/text.h"
#include "platform/wording/spelling.h"

enum { LONGEST_LIST = 500 };

int fsc_name_compare(const char *first, const char *second)
{
    while (*first && os_ascii_lower(*first) == os_ascii_lower(*second)) {
        first++;
        second++;
    }
    return (unsigned char)os_ascii_lower(*first) - (unsigned char)os_ascii_lower(*second);
}

int fsc_name_find(const char *name, const char *const *names)
{
    for (int index = 0; names[index]; index++) {
        if (fsc_name_compare(name, names[index]) == 0) {
            return index;
        }
    }
    return -1;
}

static int compare_exactly(const void *first, const void *second)
{
    return strcmp(((const fsc_name_entry *)first)->name, ((const fsc_name_entry *)second)->name);
}

static int compare_in_any_case(const void *first, const void *second)
{
    return fsc_name_compare(((const fsc_name_entry *)first)->name,
                            ((const fsc_name_entry *)second)->name);
}

bool fsc_name_index_create(fsc_name_index *index, int count, bool any_case)
{
    fsc_name_entry *entries = calloc((size_t)count + 1, sizeof *entries);
    *index = (fsc_name_index){.entries = entries,
                              .count = entries ? count : 0,
                              .compare = any_case ? compare_in_any_case : compare_exactly};
    return entries != NULL;
}

void fsc_name_index_sort(fsc_name_index *index)
{
    qsort(index->entries, (size_t)index->count, sizeof *index->entries, index->compare);
}

int fsc_name_index_find(const fsc_name_index *index, const char *name)
{
    if (index->count == 0) {
        return -1;
    }
    const fsc_name_entry *found = bsearch(&(fsc_name_entry){.name = name}, index->entries,
                                          (size_t)index->count, sizeof *found, index->compare);
    return found ? found->number : -1;
}

void fsc_name_index_destroy(fsc_name_index *index)
{
    free(index->entries);
    *index = (fsc_name_index){0};
}

const char *fsc_nearest_name(const char *typed, const char *const *names)
{
    return names ? os_nearest_name(typed ? typed : "", names) : NULL;
}

fsc_status fsc_name_unknown(const char *what, const char *typed, const char *const *names,
                            fsc_error *error)
{
    if (!error) {
        return FSC_ERROR_CONFIG;
    }
    const fsc_excerpt quoted = fsc_excerpt_of(typed);
    if (!names[0]) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "unknown %s \"%s\"; there are none", what,
                        quoted.text);
    }
    char text[LONGEST_LIST];
    fsc_builder list = fsc_builder_fixed(text, sizeof text);
    fsc_builder_add(&list, " (valid: ");
    fsc_builder_add_names(&list, names, ", ");
    fsc_builder_add(&list, ")");
    const char *valid = list.size < sizeof text ? text : "";
    const char *similar = os_similar_name(typed, names);
    if (!similar) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "unknown %s \"%s\"%s", what, quoted.text, valid);
    }
    return fsc_fail(error, FSC_ERROR_CONFIG, "unknown %s \"%s\"; did you mean \"%s\"?%s", what,
                    quoted.text, fsc_excerpt_of(similar).text, valid);
}

fsc_excerpt fsc_excerpt_of_bytes(const char *text, size_t length)
{
    fsc_excerpt excerpt = {{0}};
    if (length < sizeof excerpt.text) {
        memcpy(excerpt.text, text, length);
        return excerpt;
    }
    const size_t kept = os_utf8_boundary(text, sizeof excerpt.text - sizeof "...");
    memcpy(excerpt.text, text, kept);
    memcpy(excerpt.text + kept, "...", sizeof "...");
    return excerpt;
}

fsc_excerpt fsc_excerpt_of(const char *text)
{
    return fsc_excerpt_of_bytes(text, strlen(text));
}
