#include "filters/descriptor.h"
#include "filters/arithmetic/lower.h"
#include "filters/mask_morphology/lower.h"
#include "kernels/morphology/settings.h"

enum { RADIUS, SHAPE };
enum { RECT, ELLIPSE, CROSS };
static const char *const shapes[] = {"rect", "ellipse", "cross", NULL};
static const fsc_parameter parameters[] = {
    [RADIUS] = FSC_INTEGER("radius", "Of the shape, in pixels; at most 15 unless it is rect", 1, 1,
                           127, 1),
    [SHAPE] = FSC_CHOICE("shape", "The structuring element", shapes),
};

static fsc_status check(const fsc_stage *stage, fsc_error *error)
{
    const int radius = (int)stage->values[RADIUS];
    const int shape = (int)stage->values[SHAPE];
    if (shape != RECT && radius > FSC_MAX_SHAPE_RADIUS) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "radius is %d, but shape %s goes only to %d; rect goes to %d", radius,
                        shapes[shape], FSC_MAX_SHAPE_RADIUS, (int)parameters[RADIUS].maximum);
    }
    return FSC_OK;
}

static void lower_one(const fsc_stage *stage, bool erode, fsc_lowering *lowering)
{
    const int radius = (int)stage->values[RADIUS];
    const int shape = (int)stage->values[SHAPE];
    fsc_morphology_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.rect = shape == RECT;
    settings.radius = radius;
    settings.erode = erode;
    for (int dy = 0; shape != RECT && dy <= radius; dy++) {
        const bool on_curve = shape == ELLIPSE || dy == 0;
        settings.half_widths[dy] = on_curve ? (uint8_t)rint(sqrt(radius * radius - dy * dy)) : 0;
    }
    if (fsc_lowering_is_mask(lowering) && radius <= FSC_MAX_MASK_RADIUS) {
        fsc_lower_mask_morphology(lowering, &settings);
    } else {
        fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
    }
}

static void lower_erode(const fsc_stage *stage, fsc_lowering *lowering)
{
    lower_one(stage, true, lowering);
}

static void lower_dilate(const fsc_stage *stage, fsc_lowering *lowering)
{
    lower_one(stage, false, lowering);
}

static void lower_open(const fsc_stage *stage, fsc_lowering *lowering)
{
    lower_erode(stage, lowering);
    lower_dilate(stage, lowering);
}

static void lower_close(const fsc_stage *stage, fsc_lowering *lowering)
{
    lower_dilate(stage, lowering);
    lower_erode(stage, lowering);
}

static void lower_tophat(const fsc_stage *stage, fsc_lowering *lowering)
{
    const int input = lowering->value;
    lower_open(stage, lowering);
    lowering->second = lowering->value;
    lowering->value = input;
    fsc_lower_combination(lowering, FSC_COMBINE_SUBTRACT);
}

static void lower_blackhat(const fsc_stage *stage, fsc_lowering *lowering)
{
    lowering->second = lowering->value;
    lower_close(stage, lowering);
    fsc_lower_combination(lowering, FSC_COMBINE_SUBTRACT);
}

static int halo_of_both(const fsc_stage *stage, fsc_sample sample)
{
    return 2 * fsc_halo_of_radius(stage, sample);
}

#define OPERATION                                                                                  \
    {                                                                                              \
        .kernel = &fsc_morphology_kernel, .keeps_mask = true, .keeps_no_data = true,               \
        .per_channel = true                                                                        \
    }

const fsc_descriptor fsc_erode_filter = {
    .filter = {"erode", "Shrink bright areas, by the minimum within a shape",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_SHAPES,
    .keywords = "morphology erosion thin",
    .parameters = parameters,
    .operation = OPERATION,
    .check = check,
    .halo = fsc_halo_of_radius,
    .lower = lower_erode,
};

const fsc_descriptor fsc_dilate_filter = {
    .filter = {"dilate", "Grow bright areas, by the maximum within a shape",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_SHAPES,
    .keywords = "morphology dilation thicken",
    .parameters = parameters,
    .operation = OPERATION,
    .check = check,
    .halo = fsc_halo_of_radius,
    .lower = lower_dilate,
};

const fsc_descriptor fsc_open_filter = {
    .filter = {"open", "Remove small bright marks: erode, then dilate", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_SHAPES,
    .keywords = "morphology opening clean specks",
    .parameters = parameters,
    .operation = OPERATION,
    .check = check,
    .halo = halo_of_both,
    .lower = lower_open,
};

const fsc_descriptor fsc_close_filter = {
    .filter = {"close", "Fill small dark gaps: dilate, then erode", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_SHAPES,
    .keywords = "morphology closing join bridge",
    .parameters = parameters,
    .operation = OPERATION,
    .check = check,
    .halo = halo_of_both,
    .lower = lower_close,
};

const fsc_descriptor fsc_tophat_filter = {
    .filter = {"tophat", "Keep small bright marks, and remove the background",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_SHAPES,
    .keywords = "morphology spots uneven lighting",
    .parameters = parameters,
    .operation = OPERATION,
    .check = check,
    .halo = halo_of_both,
    .lower = lower_tophat,
};

const fsc_descriptor fsc_blackhat_filter = {
    .filter = {"blackhat", "Turn small dark marks bright, and remove the background",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_SHAPES,
    .keywords = "morphology spots text uneven lighting",
    .parameters = parameters,
    .operation = OPERATION,
    .check = check,
    .halo = halo_of_both,
    .lower = lower_blackhat,
};
