/* A chain, lowered to the passes that run it. */
#ifndef FSC_CORE_PLAN_H
#define FSC_CORE_PLAN_H

#include "core/pass.h"
#include "core/stage.h"

typedef struct fsc_plan_request {
    const fsc_stage *stages;
    int first_stage; /* the number of stages[0] in its chain */
    int stage_count;
    bool opaque;
    bool unfused;
    bool for_cuda;
} fsc_plan_request;

typedef struct fsc_pass {
    const fsc_operation *operation;
    uint64_t stages;
    /* Offsets into the plan's constants. */
    size_t before;
    size_t after;
    size_t settings;
    bool grey; /* as in fsc_job */
    bool writes_grey;
} fsc_pass;

/* A zeroed plan is empty, and ready for fsc_plan_update. */
typedef struct fsc_plan {
    fsc_pass *passes; /* at least one: a chain that changes nothing is a copy */
    int pass_count;
    /* Every pass's points and settings in one block, so that one transfer takes them to a GPU. */
    uint8_t *constants;
    size_t constants_size;
    uint64_t generation; /* grows each time the plan changes */

    fsc_plan_request request; /* what the plan answers; its stages are the plan's own copy */
    fsc_stage *stages;
    size_t passes_capacity;
    size_t constants_capacity;
    size_t stages_capacity;
} fsc_plan;

/* Does nothing, and allocates nothing, if the request is the same as the last one. */
fsc_status fsc_plan_update(fsc_plan *plan, const fsc_plan_request *request, fsc_error *error);
void fsc_plan_free(fsc_plan *plan);

bool fsc_plan_is_copy(const fsc_plan *plan);

#endif
