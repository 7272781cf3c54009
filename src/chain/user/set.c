#include "chain/user/set.h"

#include <string.h>

#include "base/options.h"
#include "chain/names.h"
#include "chain/user/file.h"
#include "filters/user/filter.h"

enum { MOST_FILTERS_NAMED = 255 };

struct fsc_filter_set {
    fsc_filter_set_options options; /* with its own copy of the folder's name */
    os_mutex lock;                  /* for the rest */
    const fsc_filter **filters;
    int count;
};

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a set of filters");
}

static void lock(const fsc_filter_set *set)
{
    os_mutex_lock((os_mutex *)&set->lock);
}

static void unlock(const fsc_filter_set *set)
{
    os_mutex_unlock((os_mutex *)&set->lock);
}

fsc_status fsc_filter_set_create(const fsc_filter_set_options *options, fsc_filter_set **set,
                                 fsc_error *error)
{
    if (!set) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "a new set of filters needs a place");
    }
    *set = NULL;
    fsc_filter_set_options whole;
    const fsc_status status = fsc_options_read(options, &whole, sizeof whole, error);
    if (status != FSC_OK) {
        return status;
    }
    const bool cached = whole.cache_folder && *whole.cache_folder;
    char *folder = cached ? strdup(whole.cache_folder) : NULL;
    *set = cached && !folder ? NULL : calloc(1, sizeof **set);
    if (!*set) {
        free(folder);
        return out_of_memory(error);
    }
    whole.cache_folder = folder;
    (*set)->options = whole;
    return FSC_OK;
}

void fsc_filter_set_destroy(fsc_filter_set *set)
{
    if (!set) {
        return;
    }
    for (int index = 0; index < set->count; index++) {
        fsc_filter_release(set->filters[index]);
    }
    free(set->filters);
    free((char *)set->options.cache_folder);
    free(set);
}

fsc_status fsc_filter_set_read(const fsc_filter_set *set, const char *file, const void *bytes,
                               size_t size, const fsc_filter **filter, fsc_error *error)
{
    if (!set || !file || (!bytes && size > 0) || !filter) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "reading a filter needs a set, a file's name, its bytes and a place");
    }
    *filter = NULL;
    return fsc_read_filter_file(file, bytes, size, set->options.cache_folder, filter, error);
}

/* The count if there is no such name. The set is locked. */
static int index_of(const fsc_filter_set *set, const char *name)
{
    int index = 0;
    while (index < set->count && fsc_name_compare(set->filters[index]->name, name) != 0) {
        index++;
    }
    return index;
}

fsc_status fsc_filter_set_add(fsc_filter_set *set, const fsc_filter *filter, fsc_error *error)
{
    if (!set || !filter || !fsc_user_code_of(filter)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "adding needs a set and a loaded filter");
    }
    const fsc_filter *replaced = NULL;
    lock(set);
    const int index = index_of(set, filter->name);
    const fsc_filter **filters = set->filters;
    if (index < set->count) {
        replaced = filters[index];
    } else {
        filters = realloc(filters, ((size_t)index + 1) * sizeof(const fsc_filter *));
        set->count += filters != NULL;
    }
    if (filters) {
        set->filters = filters;
        filters[index] = fsc_filter_retain(filter);
    }
    unlock(set);
    fsc_filter_release(replaced);
    return filters ? FSC_OK : out_of_memory(error);
}

fsc_status fsc_filter_set_load(fsc_filter_set *set, const char *file, const void *bytes,
                               size_t size, const fsc_filter **filter, fsc_error *error)
{
    const fsc_filter *made = NULL;
    fsc_status status = fsc_filter_set_read(set, file, bytes, size, &made, error);
    if (status == FSC_OK) {
        status = fsc_filter_set_add(set, made, error);
    }
    if (filter) {
        *filter = status == FSC_OK ? made : NULL;
    }
    fsc_filter_release(made);
    return status;
}

int fsc_filter_set_count(const fsc_filter_set *set)
{
    if (!set) {
        return 0;
    }
    lock(set);
    const int count = set->count;
    unlock(set);
    return count;
}

/* By its name if there is one, and otherwise by its index. */
static const fsc_filter *get(const fsc_filter_set *set, const char *name, int index, bool retain)
{
    if (!set) {
        return NULL;
    }
    lock(set);
    index = name ? index_of(set, name) : index;
    const fsc_filter *found = index >= 0 && index < set->count ? set->filters[index] : NULL;
    fsc_filter_retain(retain ? found : NULL);
    unlock(set);
    return found;
}

const fsc_filter *fsc_filter_set_at(const fsc_filter_set *set, int index)
{
    return get(set, NULL, index, false);
}

const fsc_filter *fsc_filter_set_retain_at(const fsc_filter_set *set, int index)
{
    return get(set, NULL, index, true);
}

const fsc_filter *fsc_filter_set_find(const fsc_filter_set *set, const char *name)
{
    return get(set, name, -1, false);
}

static fsc_status refuse_unknown(const fsc_filter_set *set, const char *typed, fsc_error *error)
{
    const char *names[MOST_FILTERS_NAMED + 1] = {NULL};
    int count = 0;
    for (; count < fsc_filter_count() && count < MOST_FILTERS_NAMED; count++) {
        names[count] = fsc_filter_at(count)->name;
    }
    if (!set) {
        return fsc_name_unknown("filter", typed, names, error);
    }
    lock(set);
    for (int index = 0; index < set->count && count < MOST_FILTERS_NAMED; index++) {
        names[count++] = set->filters[index]->name;
    }
    fsc_name_unknown("filter", typed, names, error);
    unlock(set);
    if (error) {
        error->status = FSC_ERROR_UNKNOWN_FILTER;
    }
    return FSC_ERROR_UNKNOWN_FILTER;
}

fsc_status fsc_filter_look_up(fsc_filter_set *set, const char *name, const fsc_filter **filter,
                              fsc_error *error)
{
    *filter = fsc_filter_find(name);
    *filter = *filter ? *filter : get(set, name, -1, true);
    if (!*filter && set && set->options.load_missing && fsc_could_name_user_filter(name)) {
        fsc_error cause = {.message = "it could not be loaded"};
        const fsc_status status = set->options.load_missing(set, name, set->options.data, &cause);
        if (status != FSC_OK) {
            return fsc_fail(error, status, "%s", cause.message);
        }
        *filter = get(set, name, -1, true);
    }
    return *filter ? FSC_OK : refuse_unknown(set, name, error);
}
