#include "cli/common/trial_specs.h"

#include <stdio.h>
#include <string.h>

/* The filters that do nothing with their defaults, or that are meant for a mask. */
static const struct {
    const char *filter;
    const char *spec;
} fixed_specs[] = {
    {"convolve", "convolve=kernel=0 -1 0/-1 5 -1/0 -1 0"},
    {"levels", "levels=gamma=2.2"},
    {"hsv_range", "hsv_range=hue_low=90:hue_high=130:saturation_low=40"},
    {"resize", "resize=scale=0.6"},
    {"rotate", "rotate=degrees=10:expand=false"},
    {"fill_holes", "threshold,fill_holes"},
    {"objects", "threshold,objects=min_area=20"},
    {"distance", "threshold,distance"},
};

trial_spec trial_spec_for(const fsc_filter *filter, const fsc_frame *frame)
{
    const char *fixed = filter->name;
    for (size_t index = 0; index < sizeof fixed_specs / sizeof *fixed_specs; index++) {
        fixed =
            strcmp(filter->name, fixed_specs[index].filter) == 0 ? fixed_specs[index].spec : fixed;
    }
    if (strcmp(filter->name, "convert") == 0 && fsc_format_sample(frame->format) == FSC_SAMPLE_U8) {
        fixed = "convert=to=16";
    }
    const int width = frame->width;
    const int height = frame->height;
    trial_spec spec;
    if (strcmp(filter->name, "crop") == 0) {
        (void)snprintf(spec.text, sizeof spec.text, "crop=x=%d:y=%d", width / 9, height / 9);
    } else if (strcmp(filter->name, "warp") == 0 && width > 1 && height > 1) {
        (void)snprintf(spec.text, sizeof spec.text, "warp=%d:0:%d:0:%d:%d:0:%d:%d:%d", width / 9,
                       width - width / 9, width, height, height, width, height);
    } else {
        (void)snprintf(spec.text, sizeof spec.text, "%s", fixed);
    }
    return spec;
}
