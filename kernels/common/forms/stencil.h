/* A form for a small square, in one step. An item makes a run down a column. It sums up each row of
 * the square once, and every pixel that has that row in its square uses the summary. Portable.
 *
 * FSC_VARIANT is the radius. The includer defines `settings` and `summary` before this, and the two
 * functions that are declared here. */
#ifndef FSC_KERNELS_COMMON_FORMS_STENCIL_H
#define FSC_KERNELS_COMMON_FORMS_STENCIL_H

#include "kernels/common/forms/keys.h"

enum { SIDE = 2 * FSC_VARIANT + 1 };

/* Of the source's pixels in these columns of row y. */
FUNCTION summary summary_of_row(const operands *in, GLOBAL const settings *given,
                                const int columns[SIDE], int y);
FUNCTION void put_square(const operands *in, GLOBAL const settings *given, const summary rows[SIDE],
                         int x, int y);

FUNCTION fsc_form_schedule plan_stencil(const operands *in, int radius, fsc_border border)
{
    const fsc_form_schedule schedule = {radius, 0, {column_runs(&in->source)}};
    return folds_once(&in->source, radius, border) ? schedule : declined();
}

FUNCTION void run_stencil(const operands *in, GLOBAL const settings *given, fsc_border border,
                          int x, int run)
{
    const int top = run * RUN;
    int columns[SIDE];
    summary rows[RUN + SIDE - 1];
    UNROLLED
    for (int index = 0; index < SIDE; index++) {
        columns[index] = folded(x + index - FSC_VARIANT, in->source.width, border);
    }
    UNROLLED
    for (int index = 0; index < RUN + SIDE - 1; index++) {
        const int y = folded(top + index - FSC_VARIANT, in->source.height, border);
        rows[index] = summary_of_row(in, given, columns, y);
    }
    UNROLLED
    for (int index = 0; index < RUN; index++) {
        if (top + index < in->source.height) {
            put_square(in, given, rows + index, x, top + index);
        }
    }
}

#endif
