#include "filters/descriptor.h"

enum { HUE_LOW, HUE_HIGH, SATURATION_LOW, SATURATION_HIGH, VALUE_LOW, VALUE_HIGH };
static const fsc_parameter parameters[] = {
    [HUE_LOW] = FSC_INTEGER("hue_low", "The first hue: red 0, green 60, blue 120", 0, 0, 179, 1),
    [HUE_HIGH] = FSC_INTEGER("hue_high", "The last hue; below hue_low, it wraps", 179, 0, 179, 1),
    [SATURATION_LOW] = FSC_INTEGER("saturation_low", "The palest colour; grey is 0", 0, 0, 255, 4),
    [SATURATION_HIGH] = FSC_INTEGER("saturation_high", "The purest colour", 255, 0, 255, 4),
    [VALUE_LOW] = FSC_INTEGER("value_low", "The darkest colour", 0, 0, 255, 4),
    [VALUE_HIGH] = FSC_INTEGER("value_high", "The brightest colour", 255, 0, 255, 4),
};

static fsc_status check(const fsc_stage *stage, fsc_error *error)
{
    for (int low = SATURATION_LOW; low <= VALUE_LOW; low += 2) {
        if (stage->values[low] > stage->values[low + 1]) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "%s (%g) must not be above %s (%g)",
                            parameters[low].name, stage->values[low], parameters[low + 1].name,
                            stage->values[low + 1]);
        }
    }
    return FSC_OK;
}

/* Whole samples are converted by a pass of their own, so that the tuned code takes them. Floats
 * are left to the definition, which must see their NaNs. */
static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    if (fsc_lowering_is_whole(lowering)) {
        fsc_lower_conversion(lowering, FSC_SAMPLE_U8, fsc_usual_units(FSC_SAMPLE_U8).range);
    }
    fsc_lower_with_parameters(lowering, stage->descriptor->operation, stage);
}

const fsc_descriptor fsc_hsv_range_filter = {
    .filter = {"hsv_range", "White where the colour is in a range of hue, saturation and value",
               FSC_FILTER_PER_PIXEL, FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_MASKS,
    .keywords = "color chroma key threshold select segment",
    .parameters = parameters,
    .operation = {.kernel = &fsc_hsv_range_kernel, .writes_mask = true, .in_place = true},
    .check = check,
    .lower = lower,
};
