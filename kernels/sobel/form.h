/* sobel of the luma on 8 bits, as a fast form: in integers, but for the root. */
#include "kernels/common/forms/keys.h"
#include "kernels/sobel/settings.h"

typedef fsc_sobel_settings settings;

typedef struct summary {
    int difference;
    int smoothing;
} summary;

#include "kernels/common/forms/stencil.h"

FUNCTION summary summary_of_row(const operands *in, GLOBAL const settings *given,
                                const int columns[SIDE], int y)
{
    const int before = (int)luma_of_bytes(keys_inside(&in->source, columns[0], y));
    const int middle = (int)luma_of_bytes(keys_inside(&in->source, columns[1], y));
    const int after = (int)luma_of_bytes(keys_inside(&in->source, columns[2], y));
    const summary row = {after - before, before + 2 * middle + after};
    return row;
}

/* The sum of squares is exact, and so one axis alone gives its own size. */
FUNCTION void put_square(const operands *in, GLOBAL const settings *given, const summary rows[SIDE],
                         int x, int y)
{
    const int across = rows[0].difference + 2 * rows[1].difference + rows[2].difference;
    const int down = rows[2].smoothing - rows[0].smoothing;
    const int squared = (given->axis == FSC_AXIS_Y ? 0 : across * across) +
                        (given->axis == FSC_AXIS_X ? 0 : down * down);
    const uint32_t level = least(whole_of_float(sqrtf(float_of_whole((uint32_t)squared))), 255);
    const keys edge = {{level, level, level, 0}};
    put_colours(in, x, y, edge);
}

FUNCTION fsc_form_schedule plan_form(const operands *in, GLOBAL const settings *given,
                                     form_facts facts)
{
    return facts.plain_bytes && (!given->per_channel || facts.channels == 1)
               ? plan_stencil(in, 1, given->border)
               : declined();
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    run_stencil(in, given, given->border, x, y);
}
