/* The pages that `measure` reads, chosen and checked before any work starts. */
#ifndef CLI_BATCH_MEASURE_PLAN_H
#define CLI_BATCH_MEASURE_PLAN_H

#include "cli/batch/jobs.h"
#include "cli/batch/measure/request.h"

/* Gives this shard's work, with one page in each job. An output that would replace an input is
 * FSC_ERROR_CONFIG. Destroy the plan whether this fails or not. */
fsc_status measure_plan_make(const measure_request *request, batch_plan *plan, fsc_error *error);

#endif
