#include "filters/descriptor.h"

static fsc_sample writes(const fsc_stage *stage, fsc_sample reads)
{
    (void)stage, (void)reads;
    return FSC_SAMPLE_F32;
}

/* The tuned code is fastest on one channel, and an 8-bit luma joins the pass before it. */
static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_value input = fsc_lowering_input(lowering);
    if (input.opaque && input.layout != FSC_LAYOUT_GREY) {
        fsc_lower_pass(lowering, fsc_grayscale_filter.operation, NULL, 0);
    }
    fsc_value output = fsc_value_in_layout(input, input.opaque ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA);
    output.sample = FSC_SAMPLE_F32;
    output.units = (fsc_units){.range = {0, 255}};
    output.grey = true;
    fsc_lower_pass_to(lowering, stage->descriptor->operation, NULL, 0, &output);
}

const fsc_descriptor fsc_distance_filter = {
    .filter = {"distance", "How far each pixel is from the nearest black one",
               FSC_FILTER_WHOLE_FRAME, 0, 0},
    .group = FSC_GROUP_SHAPES,
    .keywords = "transform euclidean thickness",
    .operation = {.kernel = &fsc_distance_kernel, .reads_luma = true},
    .writes = writes,
    .lower = lower,
};
