#include "filters/descriptor.h"
#include "kernels/adaptive_threshold/settings.h"

enum { RADIUS, OFFSET };
static const fsc_parameter parameters[] = {
    [RADIUS] = FSC_INTEGER("radius", "Pixels from the centre to the square's side", 7, 1, 81, 1),
    [OFFSET] = FSC_DIFFERENCE("offset", "How far below the mean black begins", 5, -255, 255, 1),
};

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    double offset = fsc_lowering_difference(lowering, stage->values[OFFSET]);
    if (fsc_lowering_is_whole(lowering)) {
        /* Neither changes what a whole difference from the mean is above. */
        const double full = fsc_sample_full(fsc_lowering_input(lowering).sample);
        offset = fmax(-full, fmin(ceil(offset), full));
    }
    const fsc_adaptive_settings settings = {(int)stage->values[RADIUS], (float)offset};
    fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_adaptive_threshold_filter = {
    .filter = {"adaptive_threshold", "Black or white, against the mean luma nearby",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 0},
    .parameters = parameters,
    .operation = {.kernel = &fsc_adaptive_threshold_kernel,
                  .reads_luma = true,
                  .writes_mask = true},
    .halo = fsc_halo_of_radius,
    .lower = lower,
};
