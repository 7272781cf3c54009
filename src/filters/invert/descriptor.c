#include "filters/descriptor.h"

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    fsc_lower_pass(lowering, stage->descriptor->operation, NULL, 0);
    fsc_units *units = fsc_lowering_units(lowering);
    if (units->has_no_data) {
        units->no_data = units->range.black + units->range.white - units->no_data;
    }
}

const fsc_descriptor fsc_invert_filter = {
    .filter = {"invert", "The negative", FSC_FILTER_PER_PIXEL, 0, 0},
    .group = FSC_GROUP_TONES,
    .keywords = "negate reverse",
    .operation = {.kernel = &fsc_invert_kernel,
                  .keeps_mask = true,
                  .keeps_no_data = true,
                  .in_place = true,
                  .maps_levels = true},
    .lower = lower,
};
