/* Finds two percentiles exactly, without sorting. Each sample has a key of 32 bits that sorts as it
 * does. A histogram of the keys' upper halves tells which half the wanted one has, and a histogram
 * of the lower halves of just those keys tells the rest. Whole samples need only the first.
 * Portable. */
#ifndef FSC_KERNELS_PERCENTILES_SELECTION_H
#define FSC_KERNELS_PERCENTILES_SELECTION_H

#include "kernels/common/tally.h"
#include "kernels/percentiles/settings.h"

typedef struct search {
    uint32_t lower_counts[MOST_BINS];
    uint32_t key;  /* as much of it as is known */
    uint32_t rank; /* of the wanted sample, among those that match so far */
    float value;
} search;

typedef struct selection {
    uint32_t upper_counts[MOST_BINS];
    uint32_t has_colour; /* not 0 once any pixel is found not to be grey */
    search wanted[2];
} selection;

enum { COUNT_UPPER, CHOOSE_UPPER, COUNT_LOWER, CHOOSE_LOWER };
enum { HALF_KEY = 16 };

FUNCTION fsc_schedule plan_selection(const image *source)
{
    const int again = !has_whole_samples(source);
    const fsc_schedule schedule = {sizeof(selection),
                                   {runs_of(source->width, source->height),
                                    {2, 1},
                                    runs_of(source->width, again * source->height),
                                    {2, again}}};
    return schedule;
}

FUNCTION int colours_of(const image *source)
{
    return fsc_min(source->channels, 3);
}

FUNCTION bool are_alike(float first, float second)
{
    return first == second || (isnan(first) && isnan(second));
}

FUNCTION void count_keys(const operands *in, bool upper, int run, int y)
{
    const image *source = &in->source;
    GLOBAL selection *found = (GLOBAL selection *)in->workspace;
    tally pending[2] = {{0, 0}, {0, 0}};
    for (int colour = 0; colour < colours_of(source); colour++) {
        for (int x = run * RUN_LENGTH; x < end_of_run(run, source->width); x++) {
            const pixel here = inside(source, x, y);
            const float value = colour == 0 ? here.r : (colour == 1 ? here.g : here.b);
            if (!are_alike(value, here.r) && shared_read(&found->has_colour) == 0) {
                shared_add(&found->has_colour, 1U);
            }
            if (!is_data(source, value)) {
                continue;
            }
            const uint32_t key =
                has_whole_samples(source) ? (uint32_t)value << HALF_KEY : fsc_order_key(value);
            if (upper) {
                count_one(pending, found->upper_counts + (key >> HALF_KEY));
            }
            for (int end = 0; !upper && end < 2; end++) {
                if (key >> HALF_KEY == found->wanted[end].key) {
                    count_one(pending + end, found->wanted[end].lower_counts + key % MOST_BINS);
                }
            }
        }
    }
    settle(pending);
    settle(pending + 1);
}

/* Where each sample was `counted` in several copies. */
FUNCTION uint32_t rank_among_copies(double share, uint32_t counted, uint32_t copies)
{
    const uint32_t total = counted / copies;
    return total > 0 ? copies * (uint32_t)(share * (total - 1)) : 0;
}

/* A grey image has one sample for each pixel, however many copies of it are stored. */
FUNCTION uint32_t rank_of_share(const operands *in, double share, uint32_t counted)
{
    const bool has_colour = ((GLOBAL const selection *)in->workspace)->has_colour != 0;
    return rank_among_copies(share, counted, has_colour ? 1 : (uint32_t)colours_of(&in->source));
}

/* Appends to the key the bin that holds a rank, which is counted from the start of `bin`. The value
 * is 0 if the bins are all empty. */
FUNCTION void choose_bin(GLOBAL const uint32_t *counts, uint32_t bin, uint32_t rank, int step,
                         GLOBAL search *wanted)
{
    for (; bin < MOST_BINS && rank >= counts[bin]; bin++) {
        rank -= counts[bin];
    }
    wanted->rank = rank;
    wanted->key = wanted->key << HALF_KEY | bin;
    const float value = step == CHOOSE_UPPER ? (float)wanted->key : fsc_float_of_key(wanted->key);
    wanted->value = bin < MOST_BINS ? value : 0;
}

FUNCTION void select_step(const operands *in, GLOBAL const fsc_percentile_settings *given, int step,
                          int x, int y)
{
    if (step == COUNT_UPPER || step == COUNT_LOWER) {
        count_keys(in, step == COUNT_UPPER, x, y);
        return;
    }
    GLOBAL selection *found = (GLOBAL selection *)in->workspace;
    GLOBAL search *wanted = found->wanted + x;
    if (step == CHOOSE_UPPER) {
        const uint32_t counted = total_of(found->upper_counts, MOST_BINS);
        choose_bin(found->upper_counts, 0, rank_of_share(in, given->shares[x], counted), step,
                   wanted);
    } else {
        choose_bin(wanted->lower_counts, 0, wanted->rank, step, wanted);
    }
}

/* `end` is 0 for the first percentile and 1 for the second. With no data both are 0. */
FUNCTION float percentile(const operands *in, int end)
{
    return ((GLOBAL const selection *)in->workspace)->wanted[end].value;
}

#endif
