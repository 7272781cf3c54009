/* An erosion or a dilation by a rectangle, as a fast form: sliding minima. */
#include "kernels/morphology/minima.h"

#include "kernels/common/forms/separable.h"

FUNCTION keys kept_of_terms(GLOBAL const settings *given, terms row)
{
    return row;
}

FUNCTION terms filter_window(GLOBAL const settings *given, const terms window[SIDE])
{
    return all_joined(window, SIDE);
}

FUNCTION void filter_run(const operands *in, GLOBAL const settings *given, line along,
                         terms results[RUN])
{
    slide(in, given, along, results);
}

FUNCTION void put_terms(const operands *in, GLOBAL const settings *given, terms square, int x,
                        int y)
{
    put_colours(in, x, y, turned(given, square));
}

FUNCTION fsc_form_schedule plan_form(const operands *in, GLOBAL const settings *given,
                                     form_facts facts)
{
    return given->rect ? plan_separable(in, facts, given->radius, LEAST_SLIDING_RADIUS - 1,
                                        FSC_BORDER_REPLICATE)
                       : declined();
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    run_separable(in, given, given->radius, FSC_BORDER_REPLICATE, step, x, y);
}
