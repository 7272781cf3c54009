/* The bins of a histogram of the luma. Whole samples have one for each value. Floats have 65,536,
 * between the least and the greatest that are data, which a step must first find. Portable. */
#ifndef FSC_KERNELS_COMMON_LUMA_BINS_H
#define FSC_KERNELS_COMMON_LUMA_BINS_H

#include "kernels/common/tally.h"

/* As order keys. The least is inverted, so that both start as zeros and only grow. */
typedef struct extremes {
    uint32_t inverted_least;
    uint32_t greatest;
} extremes;

FUNCTION int bin_count(const image *of)
{
    return of->sample == FSC_SAMPLE_U8 ? 256 : MOST_BINS;
}

FUNCTION fsc_extent plan_extremes(const image *source)
{
    return runs_of(source->width, has_whole_samples(source) ? 0 : source->height);
}

FUNCTION void raise_to(GLOBAL uint32_t *highest, uint32_t value)
{
    for (uint32_t seen = shared_read(highest); seen < value;) {
        seen = shared_swap(highest, seen, value);
    }
}

FUNCTION void find_extremes(const image *source, GLOBAL extremes *found, int run, int y)
{
    extremes own = {0, 0};
    for (int x = run * RUN_LENGTH; x < end_of_run(run, source->width); x++) {
        const float level = luma(source, inside(source, x, y));
        const uint32_t key = fsc_order_key(level);
        if (is_data(source, level)) {
            own.inverted_least = ~key > own.inverted_least ? ~key : own.inverted_least;
            own.greatest = key > own.greatest ? key : own.greatest;
        }
    }
    raise_to(&found->inverted_least, own.inverted_least);
    raise_to(&found->greatest, own.greatest);
}

/* The first and last bins take what lies beyond them, and the first takes NaN. */
FUNCTION int bin_of(const image *of, GLOBAL const extremes *found, float level)
{
    if (has_whole_samples(of)) {
        return (int)level;
    }
    const double least = fsc_float_of_key(~found->inverted_least);
    const double greatest = fsc_float_of_key(found->greatest);
    if (!(level > least)) {
        return 0;
    }
    return level < greatest
               ? fsc_min((int)((level - least) / (greatest - least) * MOST_BINS), MOST_BINS - 1)
               : MOST_BINS - 1;
}

/* The histogram of a whole frame, which takes the first two steps of a definition. */
typedef struct luma_histogram {
    extremes limits;
    uint32_t counts[MOST_BINS];
} luma_histogram;

enum { FIND_EXTREMES, COUNT, AFTER_COUNTING };

/* A schedule whose third and last step is one item. */
FUNCTION fsc_schedule plan_luma_histogram(const image *source, size_t workspace_bytes)
{
    const fsc_schedule schedule = {
        workspace_bytes, {plan_extremes(source), runs_of(source->width, source->height), {1, 1}}};
    return schedule;
}

FUNCTION void count_lumas(const image *source, GLOBAL luma_histogram *found, int step, int run,
                          int y)
{
    if (step == FIND_EXTREMES) {
        find_extremes(source, &found->limits, run, y);
        return;
    }
    tally pending = {0, 0};
    for (int x = run * RUN_LENGTH; x < end_of_run(run, source->width); x++) {
        const float level = luma(source, inside(source, x, y));
        if (is_data(source, level)) {
            count_one(&pending, found->counts + bin_of(source, &found->limits, level));
        }
    }
    settle(&pending);
}

#endif
