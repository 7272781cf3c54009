#include "filters/descriptor.h"
#include "filters/gaussian/taps.h"

enum { SIGMA, BORDER };
static const fsc_parameter parameters[] = {
    [SIGMA] = FSC_REAL("sigma", "The standard deviation, in pixels", 1.5, 0.1, 40, 0.25),
    [BORDER] = FSC_BORDER,
};

static int halo(const fsc_stage *stage, fsc_sample sample)
{
    return fsc_gaussian_radius(stage->values[SIGMA], sample);
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    fsc_gaussian_settings settings;
    fsc_gaussian_taps(stage->values[SIGMA], fsc_lowering_input(lowering).sample,
                      (fsc_border)stage->values[BORDER], &settings);
    fsc_operation operation = stage->descriptor->operation;
    operation.per_channel = fsc_lowering_input(lowering).opaque;
    if (settings.radius > 0) {
        fsc_lower_pass(lowering, operation, &settings, sizeof settings);
    }
}

const fsc_descriptor fsc_gaussian_filter = {
    .filter = {"gaussian", "Blur by a Gaussian", FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters),
               0},
    .group = FSC_GROUP_SMOOTHING,
    .keywords = "smooth soften denoise noise low-pass",
    .parameters = parameters,
    .operation = {.kernel = &fsc_gaussian_kernel, .keeps_no_data = true},
    .halo = halo,
    .lower = lower,
};
