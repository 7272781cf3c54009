#include "filters/descriptor.h"

static const char *const types[] = {
    [FSC_SAMPLE_U8] = "8", [FSC_SAMPLE_U16] = "16", [FSC_SAMPLE_F32] = "float", NULL};
static const fsc_parameter parameters[] = {
    FSC_CHOICE("to", "The new type of sample: its bits, or float", types),
};

static fsc_sample writes(const fsc_stage *stage, fsc_sample reads)
{
    (void)reads;
    return (fsc_sample)stage->values[0];
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_sample sample = (fsc_sample)stage->values[0];
    fsc_lower_conversion(lowering, sample, fsc_usual_units(sample).range);
}

const fsc_descriptor fsc_convert_filter = {
    .filter = {"convert", "Change the depth, to 8 bits, 16 bits or float", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_TONES,
    .keywords = "type precision",
    .parameters = parameters,
    .operation = {.kernel = &fsc_convert_kernel, .in_place = true, .maps_levels = true},
    .writes = writes,
    .lower = lower,
};
