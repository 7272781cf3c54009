#include "filters/descriptor.h"

enum { RADIUS, OFFSET };
static const fsc_parameter parameters[] = {
    [RADIUS] = FSC_INTEGER("radius", "Pixels from the centre to the square's side", 7, 1, 81, 1),
    [OFFSET] = FSC_INTEGER("offset", "How far below the mean black begins", 5, -255, 255, 1),
};

const fsc_descriptor fsc_adaptive_threshold_filter = {
    .filter = {"adaptive_threshold", "Black or white, against the mean luma nearby",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 0},
    .parameters = parameters,
    .operation = {.kernel = &fsc_adaptive_threshold_kernel, .reads_luma = true},
    .halo = fsc_halo_of_radius,
};
