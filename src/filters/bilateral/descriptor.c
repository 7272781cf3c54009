#include "filters/descriptor.h"
#include "kernels/bilateral/settings.h"

enum { RADIUS, SIGMA_COLOR, SIGMA_SPACE, BORDER };
static const fsc_parameter parameters[] = {
    [RADIUS] = FSC_INTEGER("radius", "Of the circular window, in pixels", 4, 1,
                           FSC_MAX_BILATERAL_RADIUS, 1),
    [SIGMA_COLOR] =
        FSC_DIFFERENCE("sigma_color", "How unlike two colours may be and still mix", 30, 1, 255, 5),
    [SIGMA_SPACE] =
        FSC_REAL("sigma_space", "How far apart two pixels may be and still mix", 3, 0.5, 30, 0.5),
    [BORDER] = FSC_BORDER,
};

static float weight_at(int distance_squared, double sigma)
{
    const double weight = exp(-0.5 * distance_squared / (sigma * sigma));
    return weight < FSC_LEAST_WEIGHT ? 0.0F : (float)weight;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    fsc_bilateral_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.radius = (int)stage->values[RADIUS];
    settings.border = (fsc_border)stage->values[BORDER];
    for (int squared = 0; squared <= settings.radius * settings.radius; squared++) {
        settings.space[squared] = weight_at(squared, stage->values[SIGMA_SPACE]);
    }
    const double sigma_color = fsc_lowering_difference(lowering, stage->values[SIGMA_COLOR]);
    settings.per_sigma = (float)(1 / sigma_color);
    for (int distance = 0; distance < FSC_COUNT(settings.colour); distance++) {
        settings.colour[distance] = weight_at(distance * distance, sigma_color);
    }
    fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_bilateral_filter = {
    .filter = {"bilateral", "Smooth noise and keep edges", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(parameters), 1},
    .group = FSC_GROUP_SMOOTHING,
    .keywords = "blur denoise surface skin",
    .parameters = parameters,
    .operation = {.kernel = &fsc_bilateral_kernel, .keeps_no_data = true},
    .halo = fsc_halo_of_radius,
    .lower = lower,
};
