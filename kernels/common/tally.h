/* Counting values into bins, for the definitions that need a histogram. An item of such a step is a
 * run of pixels in a row, so that an area of one value takes few turns at its counter. Portable. */
#ifndef FSC_KERNELS_COMMON_TALLY_H
#define FSC_KERNELS_COMMON_TALLY_H

#include "kernels/common/portable.h"

enum { RUN_LENGTH = 32, MOST_BINS = 65536 };

FUNCTION fsc_extent runs_of(int width, int height)
{
    const fsc_extent runs = {(width + RUN_LENGTH - 1) / RUN_LENGTH, height};
    return runs;
}

FUNCTION int end_of_run(int run, int width)
{
    return fsc_min((run + 1) * RUN_LENGTH, width);
}

/* What has yet to be added to one counter. It starts zeroed, and `settle` must follow its last use.
 */
typedef struct tally {
    GLOBAL uint32_t *counter;
    uint32_t count;
} tally;

FUNCTION void settle(tally *pending)
{
    if (pending->count > 0) {
        shared_add(pending->counter, pending->count);
    }
    pending->count = 0;
}

FUNCTION void count_one(tally *pending, GLOBAL uint32_t *counter)
{
    if (counter != pending->counter) {
        settle(pending);
        pending->counter = counter;
    }
    pending->count++;
}

FUNCTION uint32_t total_of(GLOBAL const uint32_t *counts, int bins)
{
    uint32_t total = 0;
    for (int bin = 0; bin < bins; bin++) {
        total += counts[bin];
    }
    return total;
}

#endif
