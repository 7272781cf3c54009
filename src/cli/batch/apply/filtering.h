/* Turns a decoded page into the frame that is saved. */
#ifndef CLI_BATCH_APPLY_FILTERING_H
#define CLI_BATCH_APPLY_FILTERING_H

#include "cli/batch/apply/depth.h"
#include "cli/batch/device/fast_jpeg.h"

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

/* The same for a page that `fast` decoded, whose result is opaque, has 8 bits and is saved as JPEG.
 * The file is left in `fast->encoded`, and `saved` has no pixels, unless nvJPEG refuses it. */
fsc_status apply_filtering_encode(const apply_filtering *filtering, const fsc_frame *source,
                                  batch_fast_jpeg *fast, fsc_frame *saved, fsc_error *error);

#endif
