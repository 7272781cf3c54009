#include "filters/descriptor.h"
#include "filters/gaussian/taps.h"

enum { AMOUNT, SIGMA, BORDER };
static const fsc_parameter parameters[] = {
    [AMOUNT] = FSC_REAL("amount", "How much of the detail to add again", 1, 0, 10, 0.25),
    [SIGMA] = FSC_REAL("sigma", "The size of the detail, in pixels", 2, 0.1, 40, 0.25),
    [BORDER] = FSC_BORDER,
};

static int halo(const fsc_stage *stage, fsc_sample sample)
{
    return fsc_gaussian_radius(stage->values[SIGMA], sample);
}

static fsc_parameter_use use(const fsc_stage *stage, int index)
{
    return index != AMOUNT && stage->values[AMOUNT] == 0 ? FSC_USE_IGNORED : FSC_USE_GIVEN;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const double amount = stage->values[AMOUNT];
    fsc_gaussian_settings settings;
    fsc_gaussian_taps(stage->values[SIGMA], fsc_lowering_input(lowering).sample,
                      (fsc_border)stage->values[BORDER], &settings);
    settings.source_weight = (float)(1 + amount);
    settings.blur_weight = (float)-amount;
    if (settings.radius > 0 && amount > 0) {
        fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
    }
}

const fsc_descriptor fsc_unsharp_filter = {
    .filter = {"unsharp", "Sharpen, by adding the difference from a Gaussian blur",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_EDGES,
    .keywords = "sharpness crisp detail enhance",
    .parameters = parameters,
    .operation = {.kernel = &fsc_unsharp_kernel, .per_channel = true, .keeps_no_data = true},
    .halo = halo,
    .use = use,
    .lower = lower,
};
