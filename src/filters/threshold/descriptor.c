#include "filters/descriptor.h"
#include "kernels/threshold/settings.h"

enum { LEVEL, OTSU };
static const fsc_parameter parameters[] = {
    [LEVEL] = FSC_LEVEL("level", "A luma above this becomes white", 127, 4),
    [OTSU] = FSC_BOOLEAN("otsu", "Choose the level from the histogram instead"),
};

static int halo(const fsc_stage *stage, fsc_sample sample)
{
    (void)sample;
    return stage->values[OTSU] != 0 ? FSC_HALO_WHOLE_FRAME : 0;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const double level = fsc_lowering_level(lowering, stage->values[LEVEL]);
    const fsc_threshold_settings settings = {
        (float)(fsc_lowering_is_whole(lowering) ? floor(level) : level), stage->values[OTSU] != 0};
    fsc_operation operation = stage->descriptor->operation;
    operation.counts = settings.otsu;
    operation.maps_levels = !settings.otsu;
    fsc_lower_pass(lowering, operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_threshold_filter = {
    .filter = {"threshold", "Black or white, by the luma", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(parameters), 0},
    .parameters = parameters,
    .operation = {.kernel = &fsc_threshold_kernel,
                  .reads_luma = true,
                  .in_place = true,
                  .writes_mask = true},
    .halo = halo,
    .lower = lower,
};
