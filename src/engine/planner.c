#include "engine/planner.h"

#include <string.h>

#include "chain/values.h"
#include "engine/fusion.h"
#include "filters/lowering.h"

/* The value that a stage's `from` or `with` stands for. `outputs` has those of earlier stages. */
static int value_of_input(int input, int usual, const fsc_request *request, const int *outputs)
{
    if (input == FSC_INPUT_USUAL) {
        return usual;
    }
    const int index = input - 1 - request->first_stage;
    return index < 0 ? FSC_SOURCE_VALUE : outputs[index];
}

/* Gives each stage the passes that its filter asks for, with none shared or left out. */
static bool lower_stages(fsc_plan *plan, const fsc_request *request)
{
    int outputs[FSC_MAX_STAGES];
    fsc_lowering lowering = {.plan = plan, .value = FSC_SOURCE_VALUE};
    if (!fsc_plan_start(plan, &request->source)) {
        return false;
    }
    for (int index = 0; index < request->stage_count; index++) {
        const fsc_stage *stage = &request->stages[index];
        lowering.value = value_of_input(stage->from, lowering.value, request, outputs);
        lowering.second = value_of_input(stage->with, FSC_SOURCE_VALUE, request, outputs);
        lowering.stages = (uint64_t)1 << (request->first_stage + index);
        if (stage->enabled) {
            fsc_lower_stage(&lowering, stage);
        }
        if (request->unfused && lowering.value != FSC_SOURCE_VALUE) {
            plan->values[lowering.value].value.grey = false;
        }
        outputs[index] = lowering.value;
    }
    if (lowering.value == FSC_SOURCE_VALUE) {
        lowering.stages = 0;
        fsc_lower_pass(&lowering, fsc_copy_operation, NULL, 0);
    }
    plan->result = lowering.value;
    return !lowering.out_of_memory;
}

static bool has_bytes(const fsc_plan *plan, int value)
{
    return plan->values[value].value.sample == FSC_SAMPLE_U8;
}

static void optimise(fsc_plan *plan, const fsc_request *request)
{
    for (fsc_pass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++) {
        pass->tuned =
            !request->portable && has_bytes(plan, pass->input) && has_bytes(plan, pass->output);
    }
    fsc_drop_unused_passes(plan);
    fsc_make_tables(plan);
    if (!request->unfused) {
        fsc_fuse_tables(plan);
        fsc_narrow_grey_values(plan);
    }
}

static bool answers(const fsc_planner *planner, const fsc_request *request)
{
    const fsc_request *last = &planner->request;
    bool same = planner->plan.pass_count > 0 && last->first_stage == request->first_stage &&
                last->stage_count == request->stage_count && last->unfused == request->unfused &&
                last->portable == request->portable &&
                fsc_value_equal(&last->source, &request->source);
    for (int index = 0; same && index < request->stage_count; index++) {
        same = fsc_stage_equal(&last->stages[index], &request->stages[index]);
    }
    return same;
}

static bool remember(fsc_planner *planner, const fsc_request *request)
{
    const size_t size = (size_t)request->stage_count * sizeof(fsc_stage);
    if (request->stage_count > planner->stage_capacity) {
        fsc_stage *stages = realloc(planner->stages, size);
        if (!stages) {
            return false;
        }
        planner->stages = stages;
        planner->stage_capacity = request->stage_count;
    }
    if (size > 0) {
        memcpy(planner->stages, request->stages, size);
    }
    planner->request = *request;
    planner->request.stages = planner->stages;
    return true;
}

fsc_status fsc_planner_update(fsc_planner *planner, const fsc_request *request, fsc_error *error)
{
    if (answers(planner, request)) {
        return FSC_OK;
    }
    planner->generation++;
    if (!remember(planner, request) || !lower_stages(&planner->plan, request)) {
        planner->plan.pass_count = 0;
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory to plan the chain");
    }
    optimise(&planner->plan, request);
    return FSC_OK;
}

void fsc_planner_free(fsc_planner *planner)
{
    fsc_plan_free(&planner->plan);
    free(planner->stages);
    *planner = (fsc_planner){0};
}
