/* Scores results against a mask of the pixels that should come out white. */
#ifndef CLI_SWEEP_SCORE_H
#define CLI_SWEEP_SCORE_H

#include "io/image.h"

typedef struct sweep_score {
    int setting;
    double f1;
    double precision;
    double recall;
    bool has_greys; /* the result is not only black and white */
} sweep_score;

/* The pixels to find. */
typedef struct sweep_truth {
    uint8_t *marks; /* 0 or 1 for each pixel; the caller frees it */
    int width;
    int height;
    size_t marked;
    size_t faint; /* pixels that are not 0, and yet not marked */
} sweep_truth;

/* With `labels`, or in a mask deeper than 8 bits, every value but 0 is marked. Otherwise those over
 * half of the brightest are, so 0 and 1 serve as well as 0 and 255. */
fsc_status sweep_score_prepare(const image *mask, bool labels, sweep_truth *truth,
                               fsc_error *error);

/* A pixel of the result, which is RGBA8 and of the mask's size, is white if its luma is over 127.
 */
sweep_score sweep_score_of(int setting, const fsc_frame *result, const sweep_truth *truth);

/* Best first; equal scores stay in the order of their settings. */
void sweep_score_rank(sweep_score *scores, int count);

#endif
