/* Turns operands, folders and --files-from into jobs. */
#ifndef CLI_BATCH_INPUTS_H
#define CLI_BATCH_INPUTS_H

#include "cli/batch/jobs.h"

/* Adds the jobs of every shard to `all`. `output_folder` is where results will be saved under the
 * jobs' names, or NULL: it is not searched, and no name may lead out of it. */
fsc_status batch_inputs_find(const batch_request *request, const char *output_folder,
                             batch_jobs *all, fsc_error *error);

#endif
