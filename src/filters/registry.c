/* Finding filters and their parameters. */
#include "filters/descriptor.h"
#include "platform/text.h"

#define ADDRESS(name) &fsc_##name##_filter,
static const fsc_descriptor *const descriptors[] = {FSC_EACH_FILTER(ADDRESS)};

const char *const fsc_border_names[3] = {"reflect", "replicate", NULL};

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
        if (os_compare_ignoring_case(descriptors[index]->filter.name, name) == 0) {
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
        if (os_compare_ignoring_case(fsc_filter_parameter(filter, index)->name, name) == 0) {
            return index;
        }
    }
    return -1;
}

bool fsc_filter_has_two_inputs(const fsc_filter *filter)
{
    return filter && ((const fsc_descriptor *)filter)->operation.two_inputs;
}

bool fsc_filter_moves_pixels(const fsc_filter *filter)
{
    return filter && ((const fsc_descriptor *)filter)->place;
}

fsc_filter_group fsc_filter_group_of(const fsc_filter *filter)
{
    return filter ? ((const fsc_descriptor *)filter)->group : FSC_GROUP_LOADED;
}

const char *fsc_filter_group_name(fsc_filter_group group)
{
    static const char *const names[] = {
        [FSC_GROUP_LOADED] = "Your own",        [FSC_GROUP_SMOOTHING] = "Blur and denoise",
        [FSC_GROUP_EDGES] = "Edges and detail", [FSC_GROUP_TONES] = "Tone and colour",
        [FSC_GROUP_MASKS] = "Make a mask",      [FSC_GROUP_SHAPES] = "Shapes and objects",
        [FSC_GROUP_PAIRS] = "Two images",       [FSC_GROUP_GEOMETRY] = "Size and position"};
    return (unsigned)group < (unsigned)FSC_COUNT(names) ? names[group] : NULL;
}

const char *fsc_filter_keywords(const fsc_filter *filter)
{
    const char *keywords = filter ? ((const fsc_descriptor *)filter)->keywords : NULL;
    return keywords ? keywords : "";
}

int fsc_halo_of_radius(const fsc_stage *stage, fsc_sample sample)
{
    (void)sample;
    return (int)stage->values[0];
}
