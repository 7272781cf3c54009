#include "filters/descriptor.h"

static const char *const channels[] = {"red", "green",      "blue",  "alpha",
                                       "hue", "saturation", "value", NULL};
static const fsc_parameter parameters[] = {
    FSC_CHOICE("which", "The channel to keep", channels),
};

const fsc_descriptor fsc_channel_filter = {
    .filter = {"channel", "One channel of RGBA or HSV, as grey", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_TONES,
    .keywords = "extract split red green blue alpha hue saturation",
    .parameters = parameters,
    /* `counts`, since hue, saturation and alpha depend on the range. */
    .operation = {.kernel = &fsc_channel_kernel,
                  .writes_grey = true,
                  .in_place = true,
                  .counts = true},
};
