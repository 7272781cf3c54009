/* Seeded chains and pictures. Chains are drawn from the descriptors, so they cover any filter. */
#ifndef TESTS_RANDOM_CASE_H
#define TESTS_RANDOM_CASE_H

#include <filterscope/filterscope.h>

typedef struct dice {
    uint64_t state;
} dice;

/* From `low` to `high`, both included. */
int dice_roll(dice *random, int low, int high);

/* Appends a stage with random values, which lean to the small and to the extremes. */
void random_stage(dice *random, fsc_chain *chain, const fsc_filter *filter);

typedef enum pattern {
    PATTERN_NOISE,
    PATTERN_PHOTO,
    PATTERN_BLOCKS,
    PATTERN_WHITE,
    PATTERN_BLACK,
    PATTERN_COUNT
} pattern;

/* Paints a frame in host memory, and sets its `opaque` flag only if asked for no transparency. */
void random_paint(dice *random, pattern kind, bool transparent, const fsc_frame *photo,
                  fsc_frame *frame);

#endif
