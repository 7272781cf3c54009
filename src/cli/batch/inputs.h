/* Turns operands, folders and --files-from into files, and names each one's output. */
#ifndef CLI_BATCH_INPUTS_H
#define CLI_BATCH_INPUTS_H

#include "cli/batch/plan.h"

/* Fills `all` with every shard's files, unchecked. */
fsc_status batch_inputs_gather(const apply_request *request, batch_plan *all, fsc_error *error);

#endif
