/* An erosion or a dilation by an ellipse or a cross, as a fast form. An item makes a run down a
 * column, and slides each of the shape's columns along it. */
#include "kernels/morphology/minima.h"

/* How far the shape reaches up and down, dx from its centre. */
FUNCTION int half_height(GLOBAL const settings *given, int dx)
{
    int reach = given->radius;
    while (given->half_widths[reach] < fsc_max(dx, -dx)) {
        reach--;
    }
    return reach;
}

/* Windows too short to share a core. */
FUNCTION void take_one_by_one(const operands *in, GLOBAL const settings *given, line along,
                              terms results[RUN])
{
    for (int offset = -along.radius; offset <= along.radius; offset++) {
        UNROLLED
        for (int index = 0; index < RUN; index++) {
            results[index] = joined(results[index], terms_along(in, given, along, index + offset));
        }
    }
}

FUNCTION fsc_form_schedule plan_form(const operands *in, GLOBAL const settings *given,
                                     form_facts facts)
{
    const fsc_form_schedule schedule = {0, 0, {column_runs(&in->source)}};
    return given->rect ? declined() : schedule;
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int run)
{
    terms results[RUN];
    UNROLLED
    for (int index = 0; index < RUN; index++) {
        results[index] = no_terms();
    }
    for (int dx = -given->radius; dx <= given->radius; dx++) {
        const line column = {folded(x + dx, in->source.width, FSC_BORDER_REPLICATE),
                             run * RUN,
                             true,
                             false,
                             half_height(given, dx),
                             FSC_BORDER_REPLICATE};
        if (column.radius < LEAST_SLIDING_RADIUS) {
            take_one_by_one(in, given, column, results);
            continue;
        }
        terms of_column[RUN];
        slide(in, given, column, of_column);
        UNROLLED
        for (int index = 0; index < RUN; index++) {
            results[index] = joined(results[index], of_column[index]);
        }
    }
    UNROLLED
    for (int index = 0; index < RUN; index++) {
        if (run * RUN + index < in->source.height) {
            put_colours(in, x, run * RUN + index, turned(given, results[index]));
        }
    }
}
