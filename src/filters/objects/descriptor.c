#include "filters/descriptor.h"
#include "filters/objects/foreground.h"
#include "kernels/objects/settings.h"

extern const fsc_kernel fsc_foreground_kernel;

enum { MIN_AREA, MAX_AREA, EDGE };
static const char *const edges[] = {"keep", "drop", NULL};
static const fsc_parameter parameters[] = {
    [MIN_AREA] = FSC_INTEGER("min_area", "The fewest pixels that an object may have", 0, 0,
                             FSC_MAX_PIXELS, 10),
    [MAX_AREA] = FSC_INTEGER("max_area", "The most, or 0 for no limit", 0, 0, FSC_MAX_PIXELS, 100),
    [EDGE] = FSC_CHOICE("edge", "What becomes of an object that touches the frame's edge", edges),
};

static fsc_status check(const fsc_stage *stage, fsc_error *error)
{
    const double least = stage->values[MIN_AREA];
    const double most = stage->values[MAX_AREA];
    if (most != 0 && most < least) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "max_area (%.0f) must not be below min_area (%.0f), unless it is 0", most,
                        least);
    }
    return FSC_OK;
}

void fsc_lower_foreground(fsc_lowering *lowering)
{
    const fsc_operation operation = {.kernel = &fsc_foreground_kernel,
                                     .reads_luma = true,
                                     .writes_mask = true,
                                     .in_place = true,
                                     .maps_levels = true};
    const fsc_value input = fsc_lowering_input(lowering);
    const bool ready = input.sample == FSC_SAMPLE_U8 && input.units.range.black == 0 &&
                       (input.layout == FSC_LAYOUT_GREY || input.layout == FSC_LAYOUT_RGBA);
    if (!ready && !lowering->portable) {
        fsc_lower_pass(lowering, operation, NULL, 0);
    }
}

static void lower_choice(const fsc_stage *stage, fsc_lowering *lowering, bool holes)
{
    fsc_objects_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.holes = holes;
    settings.drop_edge = holes || stage->values[EDGE] != 0;
    settings.min_area = holes ? 0 : (uint32_t)stage->values[MIN_AREA];
    settings.max_area =
        holes || stage->values[MAX_AREA] == 0 ? UINT32_MAX : (uint32_t)stage->values[MAX_AREA];
    fsc_lower_foreground(lowering);
    fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
}

static void lower_fill_holes(const fsc_stage *stage, fsc_lowering *lowering)
{
    lower_choice(stage, lowering, true);
}

static void lower_objects(const fsc_stage *stage, fsc_lowering *lowering)
{
    lower_choice(stage, lowering, false);
}

const fsc_descriptor fsc_fill_holes_filter = {
    .filter = {"fill_holes", "Fill the dark areas that a mask encloses", FSC_FILTER_WHOLE_FRAME, 0,
               0},
    .group = FSC_GROUP_SHAPES,
    .keywords = "solid flood",
    .operation = {.kernel = &fsc_objects_kernel, .reads_luma = true, .writes_mask = true},
    .lower = lower_fill_holes,
};

const fsc_descriptor fsc_objects_filter = {
    .filter = {"objects", "Keep a mask's objects by their area", FSC_FILTER_WHOLE_FRAME,
               FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_SHAPES,
    .keywords = "blobs particles connected components size specks",
    .parameters = parameters,
    .operation = {.kernel = &fsc_objects_kernel, .reads_luma = true, .writes_mask = true},
    .check = check,
    .lower = lower_objects,
};
