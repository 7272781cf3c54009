#include "filters/descriptor.h"
#include "kernels/levels/settings.h"

enum { GAMMA, BLACK, WHITE };
static const fsc_parameter parameters[] = {
    [GAMMA] = FSC_REAL("gamma", "Above 1 brightens the middle tones", 1, 0.1, 10, 0.1),
    [BLACK] = FSC_LEVEL("black", "The level that becomes black; below white", 0, 5),
    [WHITE] = FSC_LEVEL("white", "The level that becomes white", 255, 5),
};

static fsc_status check(const fsc_stage *stage, fsc_error *error)
{
    if (stage->values[BLACK] >= stage->values[WHITE]) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "black (%g) must be below white (%g)",
                        stage->values[BLACK], stage->values[WHITE]);
    }
    return FSC_OK;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_levels_settings settings = {stage->values[GAMMA],
                                          fsc_lowering_level(lowering, stage->values[BLACK]),
                                          fsc_lowering_level(lowering, stage->values[WHITE])};
    fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_levels_filter = {
    .filter = {"levels", "Set the black point, white point and gamma", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_TONES,
    .keywords = "brightness brighten darken contrast exposure curve",
    .parameters = parameters,
    .operation = {.kernel = &fsc_levels_kernel, .in_place = true, .maps_levels = true},
    .check = check,
    .lower = lower,
};
