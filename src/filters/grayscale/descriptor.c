#include "filters/descriptor.h"

const fsc_descriptor fsc_grayscale_filter = {
    .filter = {"grayscale", "Replace colour by its luma", FSC_FILTER_PER_PIXEL, 0, 0},
    .group = FSC_GROUP_TONES,
    .keywords = "grey gray greyscale monochrome desaturate",
    .operation = {.kernel = &fsc_grayscale_kernel,
                  .keeps_mask = true,
                  .keeps_no_data = true,
                  .reads_luma = true,
                  .in_place = true,
                  .maps_levels = true},
};
