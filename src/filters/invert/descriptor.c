#include "filters/descriptor.h"

const fsc_descriptor fsc_invert_filter = {
    .filter = {"invert", "The negative", FSC_FILTER_PER_PIXEL, 0, 0},
    .operation = {.kernel = &fsc_invert_kernel, .in_place = true, .maps_levels = true},
};
