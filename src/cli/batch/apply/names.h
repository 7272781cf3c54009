/* Names the files that `apply` writes. */
#ifndef CLI_BATCH_APPLY_NAMES_H
#define CLI_BATCH_APPLY_NAMES_H

#include "cli/batch/apply/request.h"
#include "cli/batch/jobs.h"

/* The path that the job is saved as, which the caller frees. NULL if memory ran out. */
char *apply_names_output(const apply_request *request, const batch_job *job);

/* Whether the input is of a kind that release 0.1 did not read. A folder that it could filter must
 * still give the same files, so such an input yields its output's name to the others. */
bool apply_names_yields(const char *input);

#endif
