/* Turns stages into a plan. The planner knows no device: every back end runs the same plan. */
#ifndef FSC_ENGINE_PLANNER_H
#define FSC_ENGINE_PLANNER_H

#include "base/plan.h"
#include "filters/lowering.h"

typedef struct fsc_request {
    const fsc_stage *stages;
    int first_stage; /* the number of stages[0] in its chain */
    int stage_count;
    fsc_value sources[FSC_MAX_SOURCES]; /* the first is what stages[0] usually reads */
    fsc_label source_names[FSC_MAX_SOURCES];
    int source_count;
    fsc_band band;
    /* If it has a descriptor, this measures the last stage's output, and the result is its table.
     * Its `with` is by default the output of the lineage's `moved_by`, or else the source. */
    fsc_stage statistic;
    fsc_value destination; /* only its frames, format and range count; the range may be zeroed */
    bool unfused;          /* each stage has its own passes, over RGBA */
    bool portable;         /* only definitions run: no tuned code, and no tables in their place */
} fsc_request;

/* Where a stage's pixels come from, as in fsc_result. */
typedef struct fsc_lineage {
    double to_source[9];
    int moved_by;
} fsc_lineage;

/* Keeps a plan until the request changes. A zeroed one is ready for use. */
typedef struct fsc_planner {
    fsc_plan plan;       /* after a success it has a pass at least, if only a copy */
    fsc_lineage lineage; /* of the last stage that was planned or described */
    uint64_t generation; /* grows each time that the plan changes */
    fsc_request request; /* what the plan answers, with the planner's own copy of the stages */
    fsc_stage *stages;
    int stage_capacity;
} fsc_planner;

/* Does nothing, and allocates nothing, if the request is the same as the last one. */
fsc_status fsc_planner_update(fsc_planner *planner, const fsc_request *request, fsc_error *error);
/* What the request's last stage gives, before it is fitted to any destination. The kept plan is
 * discarded.
 */
fsc_status fsc_planner_describe(fsc_planner *planner, const fsc_request *request, fsc_value *result,
                                fsc_error *error);
void fsc_planner_free(fsc_planner *planner);

#endif
