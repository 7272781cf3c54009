/* Names the files that `apply` writes. */
#ifndef CLI_BATCH_APPLY_NAMES_H
#define CLI_BATCH_APPLY_NAMES_H

#include "cli/batch/apply/request.h"
#include "cli/batch/jobs.h"

/* The path that the job is saved as, which the caller frees. NULL if memory ran out. */
char *apply_names_output(const apply_request *request, const batch_job *job);

/* A folder that an earlier release could filter must still give the same files. So each kind of
 * input here yields its output's name to those before it. */
typedef enum apply_claim {
    APPLY_CLAIM_FIRST_RELEASE,
    APPLY_CLAIM_LATER_IMAGE,
    APPLY_CLAIM_VIDEO,
    APPLY_CLAIM_RENAMED_VIDEO /* of a kind that is not written */
} apply_claim;

apply_claim apply_names_claim(const char *input);

#endif
