#include "filters/descriptor.h"

static const fsc_parameter parameters[] = {
    FSC_INTEGER("radius", "Pixels from the centre to the square's side", 1, 1, 15, 1),
};

const fsc_descriptor fsc_median_filter = {
    .filter = {"median", "Remove specks, by the median of a square", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_SMOOTHING,
    .keywords = "blur smooth denoise noise despeckle dust salt pepper",
    .parameters = parameters,
    .operation = {.kernel = &fsc_median_kernel,
                  .keeps_mask = true,
                  .keeps_no_data = true,
                  .per_channel = true},
    .halo = fsc_halo_of_radius,
};
