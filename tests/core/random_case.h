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

/* Now and then switches the last stage off, or has it read earlier stages than the usual ones. */
void random_branch(dice *random, fsc_chain *chain);

/* Describes the result, unless a stage refuses its input or makes it far larger than the source,
 * which need have no pixels. `chain` may be NULL. */
bool is_usable(const fsc_chain *chain, const fsc_frame *source, fsc_result *result);
/* As random_stage, drawn again until the chain is usable with it. */
void random_usable_stage(dice *random, fsc_chain *chain, const fsc_filter *filter,
                         const fsc_frame *source);
/* Removes the last stage if the chain is not usable with it. */
void keep_usable(fsc_chain *chain, const fsc_frame *source);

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
