/* Which file becomes which, settled and checked before any work starts. */
#ifndef CLI_BATCH_PLAN_H
#define CLI_BATCH_PLAN_H

#include "cli/batch/request.h"
#include "io/folder.h"

typedef struct batch_plan {
    path_list inputs;
    path_list outputs; /* one for each input */
    size_t skipped;    /* by --skip-existing */
    size_t unreadable; /* folders, which have been reported */
} batch_plan;

/* Gives this shard's work. Outputs that clash with each other or an input are FSC_ERROR_CONFIG. */
fsc_status batch_plan_make(const apply_request *request, batch_plan *plan, fsc_error *error);
void batch_plan_destroy(batch_plan *plan);

#endif
