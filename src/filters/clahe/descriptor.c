#include "filters/descriptor.h"
#include "kernels/clahe/settings.h"

enum { CLIP, TILES };
static const fsc_parameter parameters[] = {
    [CLIP] = FSC_REAL("clip", "The most contrast to add; 0 is no limit", 2, 0, 100, 0.5),
    [TILES] = FSC_INTEGER("tiles", "Tiles along each side", 8, 1, 64, 1),
};

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    fsc_clahe_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.clip = stage->values[CLIP];
    settings.tiles = (int)stage->values[TILES];
    fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_clahe_filter = {
    .filter = {"clahe", "Local contrast: equalize the luma in tiles, within a limit",
               FSC_FILTER_WHOLE_FRAME, FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_TONES,
    .keywords = "equalise adaptive histogram enhance",
    .parameters = parameters,
    .operation = {.kernel = &fsc_clahe_kernel,
                  .reads_luma = true,
                  .in_place = true,
                  .counts = true},
    .lower = lower,
};
