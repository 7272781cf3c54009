#include "viewer/model/tools.h"

#include "viewer/display/display.h"

#include <math.h>
#include <string.h>

/* How unlike a picked pixel another may be: in OpenCV's 8-bit HSV, and as a share of the values
 * that the image spans. */
enum { HUE_MARGIN = 3, SATURATION_MARGIN = 40, VALUE_MARGIN = 50 };
static const double LUMA_MARGIN = 0.04;
enum { HUES = 180, LEVELS = 255, LEAST_CHROMA_WITH_HUE = 12 };

static const char *const warp_names[2 * TOOL_CORNERS] = {"x1", "y1", "x2", "y2",
                                                         "x3", "y3", "x4", "y4"};

/* From `low` to `high`. */
typedef struct interval {
    double low;
    double high;
} interval;

static double get(const tool_target *target, const char *parameter)
{
    return fsc_chain_get(target->chain, target->stage, parameter);
}

static fsc_status set(const tool_target *target, int count, const char *const *parameters,
                      const double *values, fsc_error *error)
{
    fsc_status status = fsc_chain_enable(target->chain, target->stage, true, error);
    for (int i = 0; i < count && status == FSC_OK; i++) {
        status = fsc_chain_set(target->chain, target->stage, parameters[i], values[i] + 0.0, error);
    }
    return status;
}

static double clamp(double value, double least, double greatest)
{
    return fmin(fmax(value, least), greatest);
}

static void corners_of(interval across, interval down, view_point corners[TOOL_CORNERS])
{
    corners[0] = (view_point){across.low, down.low};
    corners[1] = (view_point){across.high, down.low};
    corners[2] = (view_point){across.high, down.high};
    corners[3] = (view_point){across.low, down.high};
}

static interval cropped_side(double start, double length, int size)
{
    return (interval){fmin(start, size), length > 0 ? fmin(start + length, size) : size};
}

static void find_crop(const tool_target *target, view_point corners[TOOL_CORNERS])
{
    const frame_geometry *size = &target->input->geometry;
    corners_of(cropped_side(get(target, "x"), get(target, "width"), size->width),
               cropped_side(get(target, "y"), get(target, "height"), size->height), corners);
}

/* A drag of a rectangle, along one of its axes. */
typedef struct axis_drag {
    interval side;
    double start;
    double now;
    double reach;
    int size; /* of the image */
} axis_drag;

static bool starts_within(const axis_drag *axis, double slack)
{
    return axis->start >= axis->side.low - slack && axis->start <= axis->side.high + slack;
}

static bool holds_end(const axis_drag *axis)
{
    return fmin(fabs(axis->start - axis->side.low), fabs(axis->start - axis->side.high)) <=
           axis->reach;
}

static interval move_end(const axis_drag *axis)
{
    interval side = axis->side;
    if (holds_end(axis)) {
        *(axis->start < (side.low + side.high) / 2 ? &side.low : &side.high) +=
            round(axis->now - axis->start);
    }
    return (interval){fmin(side.low, side.high), fmax(side.low, side.high)};
}

static interval move_whole(const axis_drag *axis)
{
    const double shift =
        clamp(round(axis->now - axis->start), -axis->side.low, axis->size - axis->side.high);
    return (interval){axis->side.low + shift, axis->side.high + shift};
}

static interval draw_anew(const axis_drag *axis)
{
    return (interval){floor(fmin(axis->start, axis->now)), floor(fmax(axis->start, axis->now)) + 1};
}

/* A drag moves the corner or edge where it starts, or from inside the whole rectangle. Elsewhere,
 * or while the rectangle is the whole image, it draws a new one. */
static fsc_status reshape_crop(const tool_target *target, const tool_drag *drag, fsc_error *error)
{
    if (view_point_equal(drag->start, drag->now)) {
        return FSC_OK;
    }
    const view_point first = drag->corners[0], last = drag->corners[2];
    const frame_geometry *size = &target->input->geometry;
    const axis_drag axes[2] = {
        {{first.x, last.x}, drag->start.x, drag->now.x, drag->reach.x, size->width},
        {{first.y, last.y}, drag->start.y, drag->now.y, drag->reach.y, size->height}};
    const bool is_whole = last.x - first.x == size->width && last.y - first.y == size->height;
    const bool near = starts_within(axes, axes[0].reach) && starts_within(axes + 1, axes[1].reach);
    interval (*const change)(const axis_drag *) = near && (holds_end(axes) || holds_end(axes + 1))
                                                      ? move_end
                                                  : near && !is_whole ? move_whole
                                                                      : draw_anew;
    double values[4];
    for (int axis = 0; axis < 2; axis++) {
        const interval side = change(&axes[axis]);
        values[axis] = clamp(side.low, 0, axes[axis].size - 1);
        values[2 + axis] = fmax(fmin(side.high, axes[axis].size) - values[axis], 1);
    }
    return set(target, 4, (const char *const[]){"x", "y", "width", "height"}, values, error);
}

/* Its parameters are pixels' numbers. While all are 0, they stand for the image's own corners. */
static void find_warp(const tool_target *target, view_point corners[TOOL_CORNERS])
{
    bool unset = true;
    for (int i = 0; i < TOOL_CORNERS; i++) {
        const view_point pixel = {get(target, warp_names[2 * i]),
                                  get(target, warp_names[2 * i + 1])};
        corners[i] = (view_point){pixel.x + 0.5, pixel.y + 0.5};
        unset = unset && pixel.x == 0 && pixel.y == 0;
    }
    const frame_geometry *size = &target->input->geometry;
    if (unset) {
        corners_of((interval){0.5, size->width - 0.5}, (interval){0.5, size->height - 0.5},
                   corners);
    }
}

/* In reaches. */
static double distance_from_start(const tool_drag *drag, int corner)
{
    return hypot((drag->corners[corner].x - drag->start.x) / drag->reach.x,
                 (drag->corners[corner].y - drag->start.y) / drag->reach.y);
}

/* A drag moves the nearest corner. One that is out of reach first jumps to the pointer. */
static fsc_status reshape_warp(const tool_target *target, const tool_drag *drag, fsc_error *error)
{
    int nearest = 0;
    double values[2 * TOOL_CORNERS];
    for (int i = 0; i < TOOL_CORNERS; i++) {
        nearest = distance_from_start(drag, i) < distance_from_start(drag, nearest) ? i : nearest;
        values[2 * i] = round((drag->corners[i].x - 0.5) * 1e6) / 1e6;
        values[2 * i + 1] = round((drag->corners[i].y - 0.5) * 1e6) / 1e6;
    }
    double *moved = &values[2 * nearest];
    const bool held = distance_from_start(drag, nearest) <= 1;
    moved[0] = held ? moved[0] + round(drag->now.x - drag->start.x) : floor(drag->now.x);
    moved[1] = held ? moved[1] + round(drag->now.y - drag->start.y) : floor(drag->now.y);
    return set(target, 2 * TOOL_CORNERS, warp_names, values, error);
}

static interval get_interval(const tool_target *target, const char *const names[2])
{
    return (interval){get(target, names[0]), get(target, names[1])};
}

static interval joined(interval first, interval second)
{
    return (interval){fmin(first.low, second.low), fmax(first.high, second.high)};
}

static fsc_status accept_luma(const tool_target *target, const float pixel[4], bool as_well,
                              fsc_error *error)
{
    static const char *const names[] = {"low", "high"};
    const double luma = values_luma(pixel);
    const double margin = LUMA_MARGIN * range_span(display_own_range(target->input));
    /* Two figures of the margin are enough. Dividing by a power of ten gives short decimals. */
    const bool floats = values_sample(target->input) == FSC_SAMPLE_F32;
    const double scale = floats ? fmax(pow(10, 1 - floor(log10(margin))), 1) : 1;
    interval range = {floor((luma - margin) * scale) / scale,
                      ceil((luma + margin) * scale) / scale};
    if (!floats) {
        range.low = fmax(range.low, 0);
        range.high = fmin(range.high, fsc_format_range(target->input->format, NULL).white);
    }
    range = as_well ? joined(range, get_interval(target, names)) : range;
    return set(target, 2, names, (const double[]){range.low, range.high}, error);
}

/* How far `hue` is past `from`, round the circle. */
static double hue_past(double from, double hue)
{
    return fmod(hue - from + 2 * HUES, HUES);
}

/* The shorter of the two arcs that start with one of these and take in the other. */
static interval joined_hues(interval first, interval second)
{
    const double lengths[2] = {hue_past(first.low, first.high), hue_past(second.low, second.high)};
    const double from_first = fmax(lengths[0], hue_past(first.low, second.low) + lengths[1]);
    const double from_second = fmax(lengths[1], hue_past(second.low, first.low) + lengths[0]);
    const double low = from_first <= from_second ? first.low : second.low;
    const double length = fmin(from_first, from_second);
    return length >= HUES - 1 ? (interval){0, HUES - 1} : (interval){low, fmod(low + length, HUES)};
}

/* Every hue, for a colour that is too near grey to have one of its own. */
static interval hues_like(const double rgb[3], double value, double chroma)
{
    if (chroma < LEAST_CHROMA_WITH_HUE) {
        return (interval){0, HUES - 1};
    }
    const int top = rgb[0] == value ? 0 : rgb[1] == value ? 1 : 2;
    const double sixths = 2 * top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
    const double hue = round(sixths * HUES / 6);
    return (interval){hue_past(HUE_MARGIN, hue), hue_past(-HUE_MARGIN, hue)};
}

static interval levels_like(double level, double margin)
{
    return (interval){fmax(round(level) - margin, 0), fmin(round(level) + margin, LEVELS)};
}

static fsc_status accept_colour(const tool_target *target, const float pixel[4], bool as_well,
                                fsc_error *error)
{
    static const char *const names[] = {"hue_low",         "hue_high",  "saturation_low",
                                        "saturation_high", "value_low", "value_high"};
    const fsc_units *units = &target->input->units;
    double rgb[3];
    for (int i = 0; i < 3; i++) {
        rgb[i] = round(LEVELS * display_brightness(units->range, units->linear, pixel[i]));
    }
    const double value = fmax(fmax(rgb[0], rgb[1]), rgb[2]);
    const double chroma = value - fmin(fmin(rgb[0], rgb[1]), rgb[2]);
    const interval like[3] = {hues_like(rgb, value, chroma),
                              levels_like(LEVELS * chroma / fmax(value, 1), SATURATION_MARGIN),
                              levels_like(value, VALUE_MARGIN)};
    double values[6];
    for (int i = 0; i < 3; i++) {
        const interval before = get_interval(target, names + 2 * i);
        const interval range = !as_well ? like[i] : (i ? joined : joined_hues)(before, like[i]);
        values[2 * i] = range.low;
        values[2 * i + 1] = range.high;
    }
    return set(target, 6, names, values, error);
}

static const stage_tool tools[] = {
    {"crop", "Drag on the image", "drag a rectangle, or its edges", find_crop, reshape_crop, NULL},
    {"warp", "Drag on the image", "drag the four corners", find_warp, reshape_warp, NULL},
    {"hsv_range", "Pick from the image", "click a colour; drag or Shift+click for more", NULL, NULL,
     accept_colour},
    {"range", "Pick from the image", "click a value; drag or Shift+click for more", NULL, NULL,
     accept_luma},
};

const stage_tool *tools_find(const fsc_filter *filter)
{
    for (size_t i = 0; filter && i < sizeof tools / sizeof *tools; i++) {
        if (strcmp(tools[i].filter, filter->name) == 0) {
            return &tools[i];
        }
    }
    return NULL;
}
