/* The median of radius 1, as a fast form. Once each row is sorted, the median of nine is the middle
 * one of three: the greatest of the rows' least, the middle of their middles, and the least of
 * their greatest. */
#include "kernels/common/forms/keys.h"
#include "kernels/median/settings.h"

typedef fsc_median_settings settings;

typedef struct summary {
    keys low, middle, high;
} summary;

#include "kernels/common/forms/stencil.h"

FUNCTION uint32_t middle_of(uint32_t first, uint32_t second, uint32_t third)
{
    return greatest(least(first, second), least(greatest(first, second), third));
}

FUNCTION summary summary_of_row(const operands *in, GLOBAL const settings *given,
                                const int columns[SIDE], int y)
{
    const keys left = keys_inside(&in->source, columns[0], y);
    const keys centre = keys_inside(&in->source, columns[1], y);
    const keys right = keys_inside(&in->source, columns[2], y);
    summary sorted = {left, centre, right};
    UNROLLED
    for (int at = 0; at < COLOURS; at++) {
        sorted.low.of[at] = least(least(left.of[at], centre.of[at]), right.of[at]);
        sorted.middle.of[at] = middle_of(left.of[at], centre.of[at], right.of[at]);
        sorted.high.of[at] = greatest(greatest(left.of[at], centre.of[at]), right.of[at]);
    }
    return sorted;
}

FUNCTION void put_square(const operands *in, GLOBAL const settings *given, const summary rows[SIDE],
                         int x, int y)
{
    keys median = {{0}};
    UNROLLED
    for (int at = 0; at < COLOURS; at++) {
        median.of[at] = middle_of(
            greatest(greatest(rows[0].low.of[at], rows[1].low.of[at]), rows[2].low.of[at]),
            middle_of(rows[0].middle.of[at], rows[1].middle.of[at], rows[2].middle.of[at]),
            least(least(rows[0].high.of[at], rows[1].high.of[at]), rows[2].high.of[at]));
    }
    put_colours(in, x, y, median);
}

FUNCTION fsc_form_schedule plan_form(const operands *in, GLOBAL const settings *given,
                                     form_facts facts)
{
    return given->radius == 1 ? plan_stencil(in, 1, FSC_BORDER_REPLICATE) : declined();
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    run_stencil(in, given, FSC_BORDER_REPLICATE, x, y);
}
