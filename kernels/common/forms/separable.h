/* A form for a filter that works along the rows and then down the columns. A small radius is the
 * variant, and takes one step as a stencil. Variant 0 takes any other in two, with the rows'
 * results kept between them. Portable.
 *
 * The includer does as lines.h asks, and defines the functions that are declared here. */
#ifndef FSC_KERNELS_COMMON_FORMS_SEPARABLE_H
#define FSC_KERNELS_COMMON_FORMS_SEPARABLE_H

#include "kernels/common/forms/lines.h"

typedef terms summary;
#include "kernels/common/forms/stencil.h"

/* One window of a small radius, and a run of windows of any other. */
FUNCTION terms filter_window(GLOBAL const settings *given, const terms window[SIDE]);
FUNCTION void filter_run(const operands *in, GLOBAL const settings *given, line along,
                         terms results[RUN]);
/* The opposite of terms_of_kept. */
FUNCTION keys kept_of_terms(GLOBAL const settings *given, terms row);
FUNCTION void put_terms(const operands *in, GLOBAL const settings *given, terms square, int x,
                        int y);

FUNCTION summary summary_of_row(const operands *in, GLOBAL const settings *given,
                                const int columns[SIDE], int y)
{
    terms window[SIDE];
    UNROLLED
    for (int index = 0; index < SIDE; index++) {
        window[index] = terms_inside(in, given, columns[index], y);
    }
    const terms row = filter_window(given, window);
    /* Floats may lose bits in being kept, and every variant must lose the same ones. */
    return SOURCE_IS_FLOATS ? terms_of_kept(given, kept_of_terms(given, row)) : row;
}

FUNCTION void put_square(const operands *in, GLOBAL const settings *given, const summary rows[SIDE],
                         int x, int y)
{
    put_terms(in, given, filter_window(given, rows), x, y);
}

FUNCTION fsc_form_schedule plan_separable(const operands *in, form_facts facts, int radius,
                                          int largest_small, fsc_border border)
{
    const image *source = &in->source;
    if (radius <= largest_small || !folds_once(source, radius, border)) {
        return plan_stencil(in, radius, border);
    }
    const fsc_form_schedule schedule = {
        0,
        kept_bytes(source, facts),
        {{divided_up(source->width, RUN), source->height}, column_runs(source)}};
    return schedule;
}

FUNCTION void run_separable(const operands *in, GLOBAL const settings *given, int radius,
                            fsc_border border, int step, int x, int y)
{
    terms results[RUN];
    if (FSC_VARIANT > 0) {
        run_stencil(in, given, border, x, y);
    } else if (step == 0) {
        const line row = {x * RUN, y, false, false, radius, border};
        filter_run(in, given, row, results);
        UNROLLED
        for (int index = 0; index < RUN; index++) {
            keep(in, row.x + index, y, kept_of_terms(given, results[index]));
        }
    } else {
        const line column = {x, y * RUN, true, true, radius, border};
        filter_run(in, given, column, results);
        UNROLLED
        for (int index = 0; index < RUN; index++) {
            if (column.y + index < in->source.height) {
                put_terms(in, given, results[index], x, column.y + index);
            }
        }
    }
}

#endif
