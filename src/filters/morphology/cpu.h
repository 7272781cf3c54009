/* One row of an erosion or dilation, on keys of any sample type. The comments speak of dilation;
 * erosion is its mirror. Counts and lengths are in pixels. */
#ifndef FSC_FILTERS_MORPHOLOGY_CPU_H
#define FSC_FILTERS_MORPHOLOGY_CPU_H

#include "backends/cpu/stencil.h"
#include "backends/cpu/vector_deep.h"
#include "kernels/morphology/settings.h"

/* A constant, for which each caller is compiled. */
typedef struct picking {
    fsc_sample sample;
    bool erode;
} picking;

FSC_INLINE int bytes_of(int count, picking how)
{
    return count * fsc_sample_bytes(how.sample);
}

FSC_INLINE fsc_u8s pick(fsc_u8s first, fsc_u8s second, picking how)
{
    return how.erode ? fsc_min_keys(first, second, how.sample)
                     : fsc_max_keys(first, second, how.sample);
}

/* `result` may be one of the rows, if no other starts before it. */
FSC_INLINE void pick_of_three(uint8_t *result, const uint8_t *first, const uint8_t *second,
                              const uint8_t *third, int count, picking how)
{
    for (int x = 0; x < bytes_of(count, how); x += FSC_VECTOR_BYTES) {
        const fsc_u8s pair = pick(fsc_load(first + x), fsc_load(second + x), how);
        fsc_store(result + x, pick(pair, fsc_load(third + x), how));
    }
}

/* Makes each of `count` pixels the largest of the `length` that start there. Each sweep triples
 * the length covered. */
FSC_INLINE void widen(uint8_t *row, int count, int length, picking how)
{
    for (int covered = 1; covered < length;) {
        const int gain = fsc_min(2 * covered, length - covered);
        covered += gain;
        pick_of_three(row, row, row + bytes_of(gain / 2, how), row + bytes_of(gain, how),
                      count + length - covered, how);
    }
}

/* Van Herk's method, down the columns. Once in each `side` steps every row in the window becomes
 * the largest of itself and those below; the state is the largest of those that entered since. */
FSC_INLINE void pick_down_columns(fsc_window window, int side, picking how)
{
    const int span = window.width + side - 1;
    uint8_t *const *rows = window.rows;
    const int entered = window.step % side;
    for (int row = side - 2; entered == 0 && row >= 0; row--) {
        pick_of_three(rows[row], rows[row], rows[row + 1], rows[row + 1], span, how);
    }
    const uint8_t *top = rows[0];
    const uint8_t *bottom = rows[side - 1];
    const uint8_t *earlier = entered > 1 ? window.state : bottom;
    for (int x = 0; x < bytes_of(span, how); x += FSC_VECTOR_BYTES) {
        const fsc_u8s recent = pick(fsc_load(earlier + x), fsc_load(bottom + x), how);
        fsc_store(window.state + x, recent);
        fsc_store(window.result + x, pick(fsc_load(top + x), recent, how));
    }
}

/* From the middle row outwards: what has been gathered is widened by as much as the shape
 * narrows, and the next two rows join it. The widening adds up to each row's own, less the
 * outermost row's reach, which is returned. */
FSC_INLINE int pick_in_shape(fsc_window window, const fsc_morphology_settings *settings,
                             picking how)
{
    const int radius = settings->radius;
    memcpy(window.result, window.rows[radius], (size_t)bytes_of(window.width + 2 * radius, how));
    int reach = radius;
    for (int dy = 1; dy <= radius; dy++) {
        const int narrower = settings->half_widths[dy];
        const int count = window.width + 2 * narrower;
        widen(window.result, count, 2 * (reach - narrower) + 1, how);
        reach = narrower;
        const int inset = bytes_of(radius - reach, how);
        pick_of_three(window.result, window.result, window.rows[radius - dy] + inset,
                      window.rows[radius + dy] + inset, count, how);
    }
    return reach;
}

/* Gathers the window's rows in its result, and returns the length that is left to widen that by. */
FSC_INLINE int pick_from_rows(fsc_window window, picking how)
{
    const fsc_morphology_settings *settings = window.data;
    if (!settings->rect) {
        return 2 * pick_in_shape(window, settings, how) + 1;
    }
    if (settings->radius == 1) {
        pick_of_three(window.result, window.rows[0], window.rows[1], window.rows[2],
                      window.width + 2, how);
    } else {
        pick_down_columns(window, 2 * settings->radius + 1, how);
    }
    return 2 * settings->radius + 1;
}

#endif
