/* erode, dilate, open and close. The comments speak of dilation; erosion is its mirror. */
#include "backends/cpu/stencil.h"
#include "kernels/morphology/settings.h"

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
    if (settings->rect) {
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

FSC_TUNED_CPU(morphology)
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
