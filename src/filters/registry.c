#include "filters/filters.h"

#define ADDRESS(name) &fsc_##name##_filter,
static const fsc_descriptor *const descriptors[] = {FSC_EACH_FILTER(ADDRESS)};

const char *const fsc_border_names[3] = {"reflect", "replicate", NULL};

/* strcasecmp follows the host's locale, in which "I" may not be "i". */
static bool is_named(const char *lower_case, const char *name)
{
    for (;; lower_case++, name++) {
        const int letter = *name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name;
        if (letter != *lower_case || letter == '\0') {
            return letter == *lower_case;
        }
    }
}

int fsc_filter_count(void)
{
    return (int)(sizeof descriptors / sizeof(const fsc_descriptor *));
}

const fsc_filter *fsc_filter_at(int index)
{
    return index >= 0 && index < fsc_filter_count() ? &descriptors[index]->filter : NULL;
}

const fsc_filter *fsc_filter_find(const char *name)
{
    for (int index = 0; name && index < fsc_filter_count(); index++) {
        if (is_named(descriptors[index]->filter.name, name)) {
            return &descriptors[index]->filter;
        }
    }
    return NULL;
}

const fsc_parameter *fsc_filter_parameter(const fsc_filter *filter, int index)
{
    if (!filter || index < 0 || index >= filter->parameter_count) {
        return NULL;
    }
    return &((const fsc_descriptor *)filter)->parameters[index];
}

int fsc_filter_find_parameter(const fsc_filter *filter, const char *name)
{
    for (int index = 0; filter && name && index < filter->parameter_count; index++) {
        if (is_named(fsc_filter_parameter(filter, index)->name, name)) {
            return index;
        }
    }
    return -1;
}

int fsc_halo_of_radius(const fsc_stage *stage)
{
    return (int)stage->values[0];
}
