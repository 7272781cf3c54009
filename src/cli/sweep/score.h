/* Scores results against a mask of the pixels that should come out white. */
#ifndef CLI_SWEEP_SCORE_H
#define CLI_SWEEP_SCORE_H

#include <filterscope/frame.h>

typedef struct sweep_score {
    int setting;
    double f1;
    double precision;
    double recall;
    bool has_greys; /* the result is not only black and white */
} sweep_score;

/* Marks the pixels over half of the mask's brightest, so 0 and 1 serve as well as 0 and 255.
 * Returns false if it has none. */
bool sweep_score_prepare(fsc_frame *mask);

/* A result's pixel is white if its luma is over 127. The mask is prepared, and of its size. */
sweep_score sweep_score_of(int setting, const fsc_frame *result, const fsc_frame *mask);

/* Best first; equal scores stay in the order of their settings. */
void sweep_score_rank(sweep_score *scores, int count);

#endif
