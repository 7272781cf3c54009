#include "filters/descriptor.h"

enum { LOW, HIGH };
static const fsc_parameter parameters[] = {
    [LOW] = FSC_OWN_UNITS("low", "The least luma that becomes white", -FSC_LARGEST_VALUE),
    [HIGH] = FSC_OWN_UNITS("high", "The greatest; not below low", FSC_LARGEST_VALUE),
};

static fsc_status check(const fsc_stage *stage, fsc_error *error)
{
    if (stage->values[LOW] > stage->values[HIGH]) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "low (%g) must not be above high (%g)",
                        stage->values[LOW], stage->values[HIGH]);
    }
    return FSC_OK;
}

/* A parameter's own ends stand for no limit, so they take in infinity. */
static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const double low = stage->values[LOW];
    const double high = stage->values[HIGH];
    const float limits[] = {low > -FSC_LARGEST_VALUE ? (float)low : -INFINITY,
                            high < FSC_LARGEST_VALUE ? (float)high : INFINITY};
    fsc_lower_pass(lowering, stage->descriptor->operation, limits, sizeof limits);
}

const fsc_descriptor fsc_range_filter = {
    .filter = {"range", "White where the luma is between two values", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_MASKS,
    .keywords = "threshold band select segment",
    .parameters = parameters,
    .operation = {.kernel = &fsc_range_kernel,
                  .reads_luma = true,
                  .writes_mask = true,
                  .in_place = true,
                  .maps_levels = true},
    .check = check,
    .lower = lower,
};
