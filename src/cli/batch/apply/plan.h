/* Each input's output, chosen and checked before any work starts. */
#ifndef CLI_BATCH_APPLY_PLAN_H
#define CLI_BATCH_APPLY_PLAN_H

#include "cli/batch/apply/request.h"
#include "cli/batch/jobs.h"

/* Gives this shard's work. Outputs that clash with each other or an input, or cannot hold --depth,
 * are FSC_ERROR_CONFIG. Destroy the plan whether this fails or not. */
fsc_status apply_plan_make(const apply_request *request, batch_plan *plan, fsc_error *error);

#endif
