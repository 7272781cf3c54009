#include "filters/descriptor.h"
#include "kernels/threshold/settings.h"

enum { LEVEL, OTSU, MODE, TRIANGLE };
static const char *const modes[] = {[FSC_MODE_BINARY] = "binary",
                                    [FSC_MODE_INVERSE] = "inverse",
                                    [FSC_MODE_TO_ZERO] = "to_zero",
                                    [FSC_MODE_TRUNCATE] = "truncate",
                                    NULL};
static const fsc_parameter parameters[] = {
    [LEVEL] = FSC_LEVEL("level", "A luma above this becomes white", 127, 4),
    [OTSU] = FSC_BOOLEAN("otsu", "Choose the level from the histogram instead"),
    [MODE] = FSC_CHOICE("mode", "A mask, its inverse, or the luma cut off below or above", modes),
    [TRIANGLE] = FSC_BOOLEAN("triangle", "Choose it for a histogram with one peak and a tail"),
};

static int choice_of(const fsc_stage *stage)
{
    if (stage->values[OTSU] != 0) {
        return FSC_LEVEL_BY_OTSU;
    }
    return stage->values[TRIANGLE] != 0 ? FSC_LEVEL_BY_TRIANGLE : FSC_LEVEL_GIVEN;
}

static bool makes_mask(const fsc_stage *stage)
{
    return stage->values[MODE] == FSC_MODE_BINARY || stage->values[MODE] == FSC_MODE_INVERSE;
}

static fsc_status check(const fsc_stage *stage, fsc_error *error)
{
    if (stage->values[OTSU] != 0 && stage->values[TRIANGLE] != 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "otsu and triangle each choose the level, so only one may be true");
    }
    return FSC_OK;
}

static fsc_sample writes(const fsc_stage *stage, fsc_sample reads)
{
    return makes_mask(stage) ? FSC_SAMPLE_U8 : reads;
}

static int halo(const fsc_stage *stage, fsc_sample sample)
{
    (void)sample;
    return choice_of(stage) == FSC_LEVEL_GIVEN ? 0 : FSC_HALO_WHOLE_FRAME;
}

static fsc_parameter_use use(const fsc_stage *stage, int index)
{
    return index == LEVEL && choice_of(stage) != FSC_LEVEL_GIVEN ? FSC_USE_CHOSEN : FSC_USE_GIVEN;
}

static void reveal_choice(fsc_stage *stage, int index)
{
    (void)index;
    stage->values[MODE] = FSC_MODE_TRUNCATE;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const double level = fsc_lowering_level(lowering, stage->values[LEVEL]);
    const fsc_threshold_settings settings = {
        (float)(fsc_lowering_is_whole(lowering) ? floor(level) : level), choice_of(stage),
        (int)stage->values[MODE]};
    fsc_operation operation = stage->descriptor->operation;
    operation.writes_mask = makes_mask(stage);
    operation.maps_levels = settings.choice == FSC_LEVEL_GIVEN;
    operation.counts = !operation.maps_levels;
    fsc_lower_pass(lowering, operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_threshold_filter = {
    .filter = {"threshold", "Black or white, by the luma", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_MASKS,
    .keywords = "binary binarize binarise segment otsu triangle",
    .parameters = parameters,
    .operation = {.kernel = &fsc_threshold_kernel, .reads_luma = true, .in_place = true},
    .check = check,
    .writes = writes,
    .halo = halo,
    .use = use,
    .reveal_choice = reveal_choice,
    .lower = lower,
};
