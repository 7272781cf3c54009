/* Turns a worker's decoded page into the frame that is saved. */
#ifndef CLI_BATCH_FILTERING_H
#define CLI_BATCH_FILTERING_H

#include "cli/batch/depth.h"
#include "cli/batch/worker.h"

/* May overwrite the picture. `saved` is good until the picture is destroyed or the worker reads
 * another. `lost` gets a note if the target cannot hold the whole result. */
fsc_status batch_filtering_run(batch_worker *worker, image *picture, const batch_target *target,
                               fsc_frame *saved, notes *lost, fsc_error *error);

#endif
