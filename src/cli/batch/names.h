/* Names an input's outputs in a folder. */
#ifndef CLI_BATCH_NAMES_H
#define CLI_BATCH_NAMES_H

#include "cli/batch/jobs.h"
#include "cli/batch/request.h"

/* Adds a job for the input, or one for each page if --pages chooses several of it: for that, the
 * file is opened. `name` is its place in the output folder, with the input's extension. */
fsc_status batch_names_add(const batch_request *request, const char *input, const char *name,
                           batch_jobs *jobs, fsc_error *error);

/* Whether the input is of a kind that release 0.1 did not read. A folder that it could filter must
 * still give the same files, so such an input yields its output's name to the others. */
bool batch_names_yields(const char *input);

#endif
