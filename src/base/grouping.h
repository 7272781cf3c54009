/* A GPU runs a batch in groups of frames, each with a workspace of its own. One group is all of
 * them, unless that would be too many for one launch or take too much memory. */
#ifndef FSC_BASE_GROUPING_H
#define FSC_BASE_GROUPING_H

#include "base/arithmetic.h"

typedef struct fsc_grouping {
    int frames;
    size_t workspace_stride; /* from one frame's to the next; a multiple of 256 */
    size_t workspace_bytes;  /* of the whole group */
} fsc_grouping;

fsc_grouping fsc_grouping_for(int frames, int most_frames, size_t frame_workspace,
                              size_t largest_buffer);

#endif
