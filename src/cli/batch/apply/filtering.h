/* Turns a decoded page into the frame that is saved. */
#ifndef CLI_BATCH_APPLY_FILTERING_H
#define CLI_BATCH_APPLY_FILTERING_H

#include "cli/batch/apply/depth.h"
#include "cli/batch/frames.h"

typedef struct apply_filtering {
    fsc_context *context;
    const fsc_chain *chain;
    fsc_run_options options; /* with the source's units and the further inputs */
    const apply_target *target;
    batch_frames *frames;
} apply_filtering;

/* May overwrite the source, unless the run can be cancelled. `saved` is good until the source is
 * destroyed or the frames are used again. `lost` gets a note if the target cannot hold the whole
 * result. */
fsc_status apply_filtering_run(const apply_filtering *filtering, const fsc_frame *source,
                               fsc_frame *saved, notes *lost, fsc_error *error);

#endif
