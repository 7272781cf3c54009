/* Fusion. Per-pixel work joins the store of the pass before it or, at the head of a chain, the
 * load of the pass after it. A frame that is grey and opaque goes between passes as one byte a
 * pixel, and a pass that feeds a luma filter takes the luma itself so as to write that byte. */
#include "core/plan.h"

#include <stdlib.h>
#include <string.h>

#include "core/planner.h"

enum { CONSTANT_ALIGNMENT = 16 };

struct fsc_planner {
    fsc_plan *plan;
    const fsc_plan_request *request;
    fsc_point leading; /* per-pixel work that waits for a pass to join */
    uint64_t leading_stages;
    uint64_t stage; /* the bit of the stage being lowered */
    bool grey;      /* R = G = B after everything emitted so far */
    bool out_of_memory;
};

/* Returns memory of at least `size` bytes with the old content, or NULL and leaves it alone. */
static void *grow(void *memory, size_t *capacity, size_t size)
{
    if (memory && size <= *capacity) {
        return memory;
    }
    size_t roomy = 2 * size + CONSTANT_ALIGNMENT;
    void *grown = realloc(memory, roomy);
    if (grown) {
        *capacity = roomy;
    }
    return grown;
}

static size_t add_constant(fsc_planner *planner, const void *value, size_t size)
{
    fsc_plan *plan = planner->plan;
    size_t offset = plan->constants_size;
    size_t end = offset + (size + CONSTANT_ALIGNMENT - 1) / CONSTANT_ALIGNMENT * CONSTANT_ALIGNMENT;
    uint8_t *constants = grow(plan->constants, &plan->constants_capacity, end);
    if (!constants) {
        planner->out_of_memory = true;
        return 0;
    }
    memset(constants + offset, 0, end - offset);
    if (size > 0) {
        memcpy(constants + offset, value, size);
    }
    plan->constants = constants;
    plan->constants_size = end;
    return offset;
}

/* The pass whose store can take more per-pixel work, or NULL. */
static fsc_pass *open_pass(const fsc_planner *planner)
{
    const fsc_plan *plan = planner->plan;
    bool open = plan->pass_count > 0 && !planner->request->unfused;
    return open ? &plan->passes[plan->pass_count - 1] : NULL;
}

static fsc_point *open_point(fsc_planner *planner)
{
    fsc_pass *pass = open_pass(planner);
    if (!pass) {
        planner->leading_stages |= planner->stage;
        return &planner->leading;
    }
    pass->stages |= planner->stage;
    return (fsc_point *)(planner->plan->constants + pass->after);
}

void fsc_planner_table(fsc_planner *planner, const uint8_t table[256])
{
    fsc_point *point = open_point(planner);
    uint8_t *composed = point->has_luma ? point->grey_table : point->colour_table;
    bool *used = point->has_luma ? &point->has_grey_table : &point->has_colour_table;
    bool changes = false;
    for (int level = 0; level < 256; level++) {
        composed[level] = table[*used ? composed[level] : level];
        changes |= composed[level] != level;
    }
    *used = changes;
}

void fsc_planner_luma(fsc_planner *planner)
{
    /* The luma's weights sum to one, so it leaves grey as it is. */
    open_point(planner)->has_luma |= !planner->grey;
    planner->grey = true;
}

void fsc_planner_pass(fsc_planner *planner, const fsc_operation *operation, const void *settings,
                      size_t size)
{
    fsc_plan *plan = planner->plan;
    fsc_pass *previous = open_pass(planner);
    bool opaque = planner->request->opaque;
    if (previous && opaque) {
        if (operation->on_luma && !planner->grey) {
            ((fsc_point *)(plan->constants + previous->after))->has_luma = true;
            planner->grey = true;
        }
        previous->writes_grey = planner->grey;
    }
    if (operation->on_luma && planner->leading.has_luma && !planner->leading.has_grey_table) {
        planner->leading.has_luma = false;
        planner->grey = false;
    }

    const fsc_point identity = {0};
    fsc_pass pass = {.operation = operation,
                     .stages = planner->stage | planner->leading_stages,
                     .grey = opaque && planner->grey};
    pass.before = add_constant(planner, &planner->leading, sizeof planner->leading);
    pass.after = add_constant(planner, &identity, sizeof identity);
    pass.settings = add_constant(planner, settings, size);
    planner->leading = identity;
    planner->leading_stages = 0;
    planner->grey |= operation->on_luma;

    size_t needed = (size_t)(plan->pass_count + 1) * sizeof pass;
    fsc_pass *passes =
        planner->out_of_memory ? NULL : grow(plan->passes, &plan->passes_capacity, needed);
    if (!passes) {
        planner->out_of_memory = true;
        return;
    }
    plan->passes = passes;
    passes[plan->pass_count++] = pass;
}

bool fsc_planner_opaque(const fsc_planner *planner)
{
    return planner->request->opaque;
}

bool fsc_planner_for_cuda(const fsc_planner *planner)
{
    return planner->request->for_cuda;
}

static bool lower_stages(fsc_plan *plan, const fsc_plan_request *request)
{
    fsc_planner planner = {.plan = plan, .request = request};
    for (int index = 0; index < request->stage_count; index++) {
        const fsc_stage *stage = &request->stages[index];
        if (!stage->enabled) {
            continue;
        }
        planner.stage = (uint64_t)1 << (request->first_stage + index);
        stage->descriptor->lower(stage, &planner);
        if (request->unfused) {
            if (planner.leading_stages) {
                fsc_planner_pass(&planner, &fsc_point_operation, NULL, 0);
            }
            planner.grey = false;
        }
    }
    if (plan->pass_count == 0) {
        planner.stage = 0;
        fsc_planner_pass(&planner, &fsc_point_operation, NULL, 0);
    }
    return !planner.out_of_memory;
}

static bool answers(const fsc_plan *plan, const fsc_plan_request *request)
{
    const fsc_plan_request *last = &plan->request;
    bool same = plan->pass_count > 0 && last->first_stage == request->first_stage &&
                last->stage_count == request->stage_count && last->opaque == request->opaque &&
                last->unfused == request->unfused && last->for_cuda == request->for_cuda;
    for (int index = 0; same && index < request->stage_count; index++) {
        same = fsc_stage_equal(&last->stages[index], &request->stages[index]);
    }
    return same;
}

fsc_status fsc_plan_update(fsc_plan *plan, const fsc_plan_request *request, fsc_error *error)
{
    if (answers(plan, request)) {
        return FSC_OK;
    }
    plan->pass_count = 0;
    plan->constants_size = 0;
    plan->generation++;

    size_t size = (size_t)request->stage_count * sizeof(fsc_stage);
    fsc_stage *stages = grow(plan->stages, &plan->stages_capacity, size);
    if (stages) {
        plan->stages = stages;
    }
    if (!stages || !lower_stages(plan, request)) {
        plan->pass_count = 0;
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory to plan the chain");
    }
    if (size > 0) {
        memcpy(stages, request->stages, size);
    }
    plan->request = *request;
    plan->request.stages = stages;
    return FSC_OK;
}

void fsc_plan_free(fsc_plan *plan)
{
    free(plan->passes);
    free(plan->constants);
    free(plan->stages);
    *plan = (fsc_plan){0};
}

bool fsc_plan_is_copy(const fsc_plan *plan)
{
    const fsc_pass *first = &plan->passes[0];
    return plan->pass_count == 1 && first->operation == &fsc_point_operation &&
           fsc_point_is_identity((const fsc_point *)(plan->constants + first->before));
}
