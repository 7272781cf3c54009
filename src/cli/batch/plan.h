/* Each input's output, chosen and checked before any work starts. */
#ifndef CLI_BATCH_PLAN_H
#define CLI_BATCH_PLAN_H

#include "cli/batch/inputs.h"

typedef struct batch_plan {
    batch_jobs all; /* of every shard */
    size_t *chosen; /* the places in `all` of the jobs to do, in order */
    size_t count;
    size_t skipped; /* by --skip-existing */
} batch_plan;

/* Gives this shard's work. Outputs that clash with each other or an input, or cannot hold --depth,
 * are FSC_ERROR_CONFIG. */
fsc_status batch_plan_make(const batch_request *request, batch_plan *plan, fsc_error *error);
void batch_plan_destroy(batch_plan *plan);

#endif
