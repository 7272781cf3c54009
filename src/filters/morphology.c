/* erode, dilate, open and close. The comments speak of dilation; erosion is its mirror. */
#include <math.h>

#include "cpu/stencil.h"
#include "filters/filters.h"

FSC_INLINE fsc_u8s pick(fsc_u8s first, fsc_u8s second, bool erode)
{
    return erode ? fsc_min_u8(first, second) : fsc_max_u8(first, second);
}

/* `result` may be one of the rows, if no other starts before it. */
FSC_INLINE void pick_of_three(uint8_t *result, const uint8_t *first, const uint8_t *second,
                              const uint8_t *third, int count, bool erode)
{
    for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
        const fsc_u8s pair = pick(fsc_load(first + x), fsc_load(second + x), erode);
        fsc_store(result + x, pick(pair, fsc_load(third + x), erode));
    }
}

/* Makes each of `count` pixels the largest of the `length` that start there. Each sweep triples
 * the length covered. */
FSC_INLINE void widen(uint8_t *row, int count, int length, bool erode)
{
    for (int covered = 1; covered < length;) {
        const int gain = fsc_min(2 * covered, length - covered);
        covered += gain;
        pick_of_three(row, row, row + gain / 2, row + gain, count + length - covered, erode);
    }
}

/* Van Herk's method, down the columns. Once in each `side` steps every row in the window becomes
 * the largest of itself and those below; the state is the largest of those that entered since. */
FSC_INLINE void pick_down_columns(fsc_window window, int side, bool erode)
{
    const int span = window.width + side - 1;
    uint8_t *const *rows = window.rows;
    const int entered = window.step % side;
    for (int row = side - 2; entered == 0 && row >= 0; row--) {
        pick_of_three(rows[row], rows[row], rows[row + 1], rows[row + 1], span, erode);
    }
    const uint8_t *top = rows[0];
    const uint8_t *bottom = rows[side - 1];
    const uint8_t *earlier = entered > 1 ? window.state : bottom;
    for (int x = 0; x < span; x += FSC_VECTOR_BYTES) {
        const fsc_u8s recent = pick(fsc_load(earlier + x), fsc_load(bottom + x), erode);
        fsc_store(window.state + x, recent);
        fsc_store(window.result + x, pick(fsc_load(top + x), recent, erode));
    }
}

FSC_INLINE void pick_in_rect(fsc_window window, int radius, bool erode)
{
    if (radius == 1) {
        pick_of_three(window.result, window.rows[0], window.rows[1], window.rows[2],
                      window.width + 2, erode);
    } else {
        pick_down_columns(window, 2 * radius + 1, erode);
    }
    widen(window.result, window.width, 2 * radius + 1, erode);
}

/* From the middle row outwards: what has been gathered is widened by as much as the shape
 * narrows, and the next two rows join it. The widening adds up to each row's own. */
FSC_INLINE void pick_in_shape(fsc_window window, const fsc_morphology_settings *settings,
                              bool erode)
{
    const int radius = settings->radius;
    memcpy(window.result, window.rows[radius], (size_t)window.width + 2 * (size_t)radius);
    int reach = radius;
    for (int dy = 1; dy <= radius; dy++) {
        const int narrower = settings->half_widths[dy];
        const int count = window.width + 2 * narrower;
        widen(window.result, count, 2 * (reach - narrower) + 1, erode);
        reach = narrower;
        pick_of_three(window.result, window.result, window.rows[radius - dy] + radius - reach,
                      window.rows[radius + dy] + radius - reach, count, erode);
    }
    widen(window.result, window.width, 2 * reach + 1, erode);
}

FSC_INLINE void pick_in_element(const fsc_window *window, bool erode)
{
    const fsc_morphology_settings *settings = window->data;
    if (settings->element == FSC_ELEMENT_RECT) {
        pick_in_rect(*window, settings->radius, erode);
    } else {
        pick_in_shape(*window, settings, erode);
    }
}

static void erode_row(const fsc_window *window)
{
    pick_in_element(window, true);
}

static void dilate_row(const fsc_window *window)
{
    pick_in_element(window, false);
}

FSC_CPU_ENTRY(fsc_morphology_cpu)
{
    const fsc_morphology_settings *settings = job->settings;
    const fsc_stencil stencil = {
        .filter = settings->erode ? erode_row : dilate_row,
        .data = settings,
        .radius_x = settings->radius,
        .radius_y = settings->radius,
        .border = FSC_BORDER_REPLICATE,
        .state_rows = 1,
    };
    return fsc_stencil_run(&stencil, job, cpu, error);
}

#if FSC_BASELINE

FSC_DECLARE_KERNEL(morphology);

static const fsc_operation morphology = {.cpu = fsc_morphology_cpu, .cuda = FSC_KERNEL(morphology)};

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

/* A grid takes a covered radius of r as far as 3r + 1. Working back from the whole radius, each
 * pass leaves the least that it can to those before it. */
static void lower_rect_for_cuda(fsc_morphology_settings *settings, fsc_planner *planner)
{
    int covered[4] = {settings->radius};
    int pass = 0;
    for (; covered[pass] > FSC_MAX_CUDA_RECT_RADIUS; pass++) {
        covered[pass + 1] = (covered[pass] + 1) / 3;
    }
    for (; pass >= 0; pass--) {
        settings->radius = covered[pass] - covered[pass + 1];
        fsc_planner_pass(planner, &morphology, settings, sizeof *settings);
        settings->element = FSC_ELEMENT_GRID;
    }
}

static void lower_one(const fsc_stage *stage, bool erode, fsc_planner *planner)
{
    const int radius = (int)stage->values[RADIUS];
    const int shape = (int)stage->values[SHAPE];
    fsc_morphology_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.element = shape == RECT ? FSC_ELEMENT_RECT : FSC_ELEMENT_SHAPE;
    settings.radius = radius;
    settings.erode = erode;
    for (int dy = 0; shape != RECT && dy <= radius; dy++) {
        const bool on_curve = shape == ELLIPSE || dy == 0;
        settings.half_widths[dy] = on_curve ? (uint8_t)rint(sqrt(radius * radius - dy * dy)) : 0;
    }
    if (shape == RECT && fsc_planner_for_cuda(planner)) {
        lower_rect_for_cuda(&settings, planner);
    } else {
        fsc_planner_pass(planner, &morphology, &settings, sizeof settings);
    }
}

static void lower_erode(const fsc_stage *stage, fsc_planner *planner)
{
    lower_one(stage, true, planner);
}

static void lower_dilate(const fsc_stage *stage, fsc_planner *planner)
{
    lower_one(stage, false, planner);
}

static void lower_open(const fsc_stage *stage, fsc_planner *planner)
{
    lower_erode(stage, planner);
    lower_dilate(stage, planner);
}

static void lower_close(const fsc_stage *stage, fsc_planner *planner)
{
    lower_dilate(stage, planner);
    lower_erode(stage, planner);
}

static int halo_of_both(const fsc_stage *stage)
{
    return 2 * fsc_halo_of_radius(stage);
}

const fsc_descriptor fsc_erode_filter = {
    .filter = {"erode", "Shrink bright areas, by the minimum within a shape",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 0},
    .parameters = parameters,
    .check = check,
    .halo = fsc_halo_of_radius,
    .lower = lower_erode,
};

const fsc_descriptor fsc_dilate_filter = {
    .filter = {"dilate", "Grow bright areas, by the maximum within a shape",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(parameters), 0},
    .parameters = parameters,
    .check = check,
    .halo = fsc_halo_of_radius,
    .lower = lower_dilate,
};

const fsc_descriptor fsc_open_filter = {
    .filter = {"open", "Remove small bright marks: erode, then dilate", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(parameters), 0},
    .parameters = parameters,
    .check = check,
    .halo = halo_of_both,
    .lower = lower_open,
};

const fsc_descriptor fsc_close_filter = {
    .filter = {"close", "Fill small dark gaps: dilate, then erode", FSC_FILTER_NEIGHBOURHOOD,
               FSC_COUNT(parameters), 0},
    .parameters = parameters,
    .check = check,
    .halo = halo_of_both,
    .lower = lower_close,
};

#endif
