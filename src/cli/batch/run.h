/* Takes a plan's jobs through a command's task, on several threads. */
#ifndef CLI_BATCH_RUN_H
#define CLI_BATCH_RUN_H

#include "cli/batch/worker.h"

typedef struct batch_outcome {
    size_t succeeded;
    size_t failed;
    bool interrupted; /* by Ctrl+C, so that some jobs were not started */
} batch_outcome;

/* Jobs start in the plan's order. It fails if one ends the run, and not for those that the task
 * skips. */
fsc_status batch_run(const batch_request *request, const batch_plan *plan, const batch_task *task,
                     batch_outcome *outcome, fsc_error *error);

/* Fails if any job or folder did. After an interruption it says so, with the advice, and ends the
 * process. */
fsc_status batch_conclude(const batch_plan *plan, const batch_outcome *outcome, const char *advice,
                          fsc_error *error);

#endif
