/* Turns operands, folders and --files-from into files, and names each one's output. */
#ifndef CLI_BATCH_INPUTS_H
#define CLI_BATCH_INPUTS_H

#include "cli/batch/jobs.h"
#include "cli/batch/request.h"

/* Adds the jobs of every shard to `all`, without checking whether their outputs collide. */
fsc_status batch_inputs_find(const batch_request *request, batch_jobs *all, fsc_error *error);

#endif
