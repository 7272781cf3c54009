/* Finds what a result loses at the depth that it is saved in, for a note. The frames are grey or
 * RGBA, in host memory, with no gap between rows. Each search ends as soon as its answer is known.
 */
#ifndef CLI_BATCH_APPLY_LOSSES_H
#define CLI_BATCH_APPLY_LOSSES_H

#include <filterscope/context.h>

#include "io/common/notes.h"

/* Adds a note if `saved`, which was converted from `deep` to integers, lost NaN or infinity,
 * clipped values, or kept few of many. */
fsc_status apply_losses_of_depth(fsc_context *context, const fsc_frame *deep,
                                 const fsc_units *units, const fsc_frame *saved, notes *found,
                                 fsc_error *error);

/* Adds a note if a GREY8 frame has more than one bit can hold. */
void apply_losses_of_one_bit(const fsc_frame *frame, notes *found);

#endif
