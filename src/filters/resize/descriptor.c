#include "filters/descriptor.h"
#include "filters/move/lower.h"
#include "kernels/resize/settings.h"

enum { LINEAR, NEAREST, AREA, CUBIC };
static const char *const methods[] = {
    [LINEAR] = "linear", [NEAREST] = "nearest", [AREA] = "area", [CUBIC] = "cubic", NULL};

enum { WIDTH, HEIGHT, SCALE, METHOD };
static const fsc_parameter parameters[] = {
    [WIDTH] = FSC_INTEGER("width", "The new width; 0 keeps the shape", 0, 0, FSC_MAX_SIDE, 16),
    [HEIGHT] = FSC_INTEGER("height", "The new height; 0 keeps the shape", 0, 0, FSC_MAX_SIDE, 16),
    [SCALE] = FSC_REAL("scale", "Multiplies both sides, if neither is given", 1, 0.001, 100, 0.05),
    [METHOD] = FSC_CHOICE("method", "How pixels are mixed; area is best for shrinking", methods),
};

/* One that was not given follows from the other, or else from the scale. */
static int64_t new_side(const fsc_stage *stage, int which, int old_side, int old_other)
{
    const double given = stage->values[which];
    const double other = stage->values[which == WIDTH ? HEIGHT : WIDTH];
    const double scaled =
        other > 0 ? old_side * other / old_other : old_side * stage->values[SCALE];
    return (int64_t)(given > 0 ? given : fmax(rint(scaled), 1));
}

static int64_t common_factor(int64_t first, int64_t second)
{
    return second == 0 ? first : common_factor(second, first % second);
}

/* Where the result's first centre is in the input. `nearest` takes the pixel under each corner, not
 * each centre, and its offset is the one that rounds to that pixel with most to spare. */
static double first_centre(const fsc_stage *stage, int from, int64_t to)
{
    const int64_t span = stage->values[METHOD] == NEAREST ? common_factor(from, to) : from;
    return 0.5 * (double)span / (double)to - 0.5;
}

static fsc_status place(const fsc_stage *stage, int width, int height, fsc_placement *placement,
                        fsc_error *error)
{
    (void)error;
    const int64_t across = new_side(stage, WIDTH, width, height);
    const int64_t down = new_side(stage, HEIGHT, height, width);
    *placement =
        (fsc_placement){across,
                        down,
                        {width / (double)across, 0, first_centre(stage, width, across), 0,
                         height / (double)down, first_centre(stage, height, down), 0, 0, 1}};
    return FSC_OK;
}

/* The scale is the inverse of its inverse, since OpenCV's last bit can decide a pixel. OpenCV also
 * leaves out slivers, which darkens a pixel by up to 0.4%: only deep samples need that to agree. */
static fsc_resize_axis axis_of(int from, int64_t to, fsc_resize_method method, fsc_sample sample)
{
    const double inverse = (double)to / from;
    return (fsc_resize_axis){1 / inverse, inverse, sample == FSC_SAMPLE_U8 ? 1e-6 : 1e-3, from,
                             method};
}

static fsc_parameter_use use(const fsc_stage *stage, int index)
{
    const bool has_side = stage->values[WIDTH] > 0 || stage->values[HEIGHT] > 0;
    return index == SCALE && has_side ? FSC_USE_IGNORED : FSC_USE_GIVEN;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_value input = fsc_lowering_input(lowering);
    const int64_t width = lowering->placement.width;
    const int64_t height = lowering->placement.height;
    if (width == input.width && height == input.height) {
        return;
    }
    /* Halved, `linear` and `area` are both the mean of four pixels. */
    const bool halved = 2 * width == input.width && 2 * height == input.height;
    const bool grows = width > input.width || height > input.height;
    fsc_resize_method method =
        stage->values[METHOD] == CUBIC ? FSC_RESIZE_CUBIC : FSC_RESIZE_LINEAR;
    if (stage->values[METHOD] == AREA && !halved) {
        method = grows ? FSC_RESIZE_AREA_ENLARGED : FSC_RESIZE_AREA;
    }
    fsc_resize_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.across = axis_of(input.width, width, method, input.sample);
    settings.down = axis_of(input.height, height, method, input.sample);
    settings.halved = halved;
    settings.weigh = !input.opaque;
    fsc_operation operation = stage->descriptor->operation;
    operation.per_channel = input.opaque;
    if (stage->values[METHOD] == NEAREST) {
        fsc_lower_nearest(lowering, settings.across.scale, settings.down.scale);
    } else {
        fsc_lower_placed_pass(lowering, operation, &settings, sizeof settings);
    }
}

const fsc_descriptor fsc_resize_filter = {
    .filter = {"resize", "Shrink or enlarge", FSC_FILTER_WHOLE_FRAME, FSC_COUNT(parameters), 1},
    .group = FSC_GROUP_GEOMETRY,
    .keywords = "scale size zoom thumbnail downsample upsample",
    .parameters = parameters,
    .operation = {.kernel = &fsc_resize_kernel, .keeps_no_data = true},
    .place = place,
    .use = use,
    .lower = lower,
};
