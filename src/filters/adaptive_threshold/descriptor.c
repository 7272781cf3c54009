#include "filters/descriptor.h"
#include "kernels/adaptive_threshold/settings.h"

enum { RADIUS, OFFSET, METHOD };
static const char *const methods[] = {"mean", "gaussian", NULL};
static const fsc_parameter parameters[] = {
    [RADIUS] = FSC_INTEGER("radius", "Pixels from the centre to the square's side", 7, 1,
                           FSC_MAX_ADAPTIVE_RADIUS, 1),
    [OFFSET] = FSC_DIFFERENCE("offset", "How far below the mean black begins", 5, -255, 255, 1),
    [METHOD] = FSC_CHOICE("method", "Weigh the square evenly, or more near its centre", methods),
};

/* OpenCV's Gaussian for a square, at any scale. It has fixed ones for the smallest. */
static double weight_at(int distance, int radius)
{
    static const double fixed[][5] = {{2, 1}, {6, 4, 1}, {18, 14, 7, 2}, {60, 51, 30, 13, 4}};
    const double sigma = 0.3 * radius + 0.5;
    return radius <= FSC_COUNT(fixed) ? fixed[radius - 1][distance]
                                      : exp(-0.5 * distance * distance / (sigma * sigma));
}

/* Rounded from the outside in, with the error carried along. The centre takes what is left. */
static void make_taps(fsc_adaptive_settings *settings, uint32_t tap_total)
{
    const int radius = settings->radius;
    double total = 0;
    for (int offset = -radius; offset <= radius; offset++) {
        total += weight_at(abs(offset), radius);
    }
    double outer_weights = 0;
    uint32_t outer_taps = 0;
    for (int distance = radius; distance > 0; distance--) {
        outer_weights += weight_at(distance, radius);
        const uint32_t tap = (uint32_t)rint(outer_weights / total * tap_total) - outer_taps;
        settings->taps[radius - distance] = settings->taps[radius + distance] = tap;
        outer_taps += tap;
    }
    settings->taps[radius] = tap_total - 2 * outer_taps;
    settings->tap_total = tap_total;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_sample sample = fsc_lowering_input(lowering).sample;
    double offset = fsc_lowering_difference(lowering, stage->values[OFFSET]);
    if (fsc_lowering_is_whole(lowering)) {
        /* Neither changes what a whole difference from the mean is above. */
        const double full = fsc_sample_full(sample);
        offset = fmax(-full, fmin(ceil(offset), full));
    }
    fsc_adaptive_settings settings = {.radius = (int)stage->values[RADIUS],
                                      .offset = (float)offset,
                                      .gaussian = stage->values[METHOD] != 0};
    if (settings.gaussian) {
        make_taps(&settings, 1U << (sample == FSC_SAMPLE_U8 ? FSC_TAP_BITS : FLT_MANT_DIG));
    }
    fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_adaptive_threshold_filter = {
    .filter = {"adaptive_threshold", "Black or white, against the mean luma nearby",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_MASKS,
    .keywords = "binary binarize binarise segment local document scan text",
    .parameters = parameters,
    .operation = {.kernel = &fsc_adaptive_threshold_kernel,
                  .reads_luma = true,
                  .writes_mask = true},
    .halo = fsc_halo_of_radius,
    .lower = lower,
};
