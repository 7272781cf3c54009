/* Sums or extremes over a run of windows, by van Herk's method. All the windows share a core, which
 * is read once. Each then adds an end of what lies before the core and a start of what follows:
 *
 *     first window    b b b b b b b c c c c c
 *     third               b b b b b c c c c c a a
 *     last                          c c c c c a a a a a a a
 *
 * Nothing is taken away again, so it serves minima, and sums that meet infinity. Portable.
 *
 * The includer does as lines.h asks, and defines the functions that are declared here. */
#ifndef FSC_KERNELS_COMMON_FORMS_SLIDING_H
#define FSC_KERNELS_COMMON_FORMS_SLIDING_H

#include "kernels/common/forms/lines.h"

/* The core is empty at this radius. */
enum { LEAST_SLIDING_RADIUS = RUN / 2 - 1 };

FUNCTION terms joined(terms first, terms second);
/* What changes nothing that it is joined to. */
FUNCTION terms no_terms(void);

FUNCTION terms all_joined(const terms *window, int count)
{
    terms total = window[0];
    UNROLLED
    for (int index = 1; index < count; index++) {
        total = joined(total, window[index]);
    }
    return total;
}

FUNCTION void slide(const operands *in, GLOBAL const settings *given, line along,
                    terms results[RUN])
{
    terms core = no_terms();
    for (int offset = RUN - 1 - along.radius; offset <= along.radius; offset++) {
        core = joined(core, terms_along(in, given, along, offset));
    }
    results[RUN - 1] = core;
    UNROLLED
    for (int index = RUN - 2; index >= 0; index--) {
        results[index] =
            joined(results[index + 1], terms_along(in, given, along, index - along.radius));
    }
    terms after = no_terms();
    UNROLLED
    for (int index = 1; index < RUN; index++) {
        after = joined(after, terms_along(in, given, along, index + along.radius));
        results[index] = joined(results[index], after);
    }
}

#endif
