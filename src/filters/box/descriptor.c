#include "filters/descriptor.h"
#include "kernels/box/settings.h"

enum { RADIUS, ITERATIONS, BORDER };
static const fsc_parameter parameters[] = {
    [RADIUS] = FSC_INTEGER("radius", "Pixels from the centre to the square's side", 1, 0, 127, 1),
    [ITERATIONS] = FSC_INTEGER("iterations", "Times to blur; three look Gaussian", 1, 1, 16, 1),
    [BORDER] = FSC_BORDER,
};

static int halo(const fsc_stage *stage, fsc_sample sample)
{
    (void)sample;
    return (int)(stage->values[RADIUS] * stage->values[ITERATIONS]);
}

static fsc_parameter_use use(const fsc_stage *stage, int index)
{
    return index != RADIUS && stage->values[RADIUS] == 0 ? FSC_USE_IGNORED : FSC_USE_GIVEN;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const int iterations = (int)stage->values[ITERATIONS];
    const bool transparent = !fsc_lowering_input(lowering).opaque;
    fsc_operation operation = stage->descriptor->operation;
    operation.per_channel = !transparent;
    fsc_box_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.radius = (int)stage->values[RADIUS];
    settings.border = (fsc_border)stage->values[BORDER];
    for (int iteration = 0; settings.radius > 0 && iteration < iterations; iteration++) {
        settings.premultiply = transparent && iteration == 0;
        settings.unpremultiply = transparent && iteration == iterations - 1;
        fsc_lower_pass(lowering, operation, &settings, sizeof settings);
    }
}

const fsc_descriptor fsc_box_filter = {
    .filter = {"box", "Blur by the mean of a square", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_SMOOTHING,
    .keywords = "smooth average soften denoise noise",
    .parameters = parameters,
    .operation = {.kernel = &fsc_box_kernel, .keeps_no_data = true},
    .halo = halo,
    .use = use,
    .lower = lower,
};
