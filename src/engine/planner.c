#include "engine/planner.h"

#include <string.h>

#include "chain/values.h"
#include "engine/delivery.h"
#include "engine/fusion.h"

static fsc_status no_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory to plan the chain");
}

/* The value of a stage's `from` or `with`, or FSC_NO_VALUE if the request has no such thing. One
 * that starts in mid-chain has the output of the stage before, but not the chain's source. */
static int find_input(int input, const fsc_request *request, const int *outputs, int count)
{
    if (input < FSC_INPUT_SOURCE) {
        const int source = FSC_INPUT_SOURCE - input;
        return source < request->source_count ? source : FSC_NO_VALUE;
    }
    const int index = (input == FSC_INPUT_SOURCE ? 0 : input) - 1 - request->first_stage;
    if (index == -1) {
        return FSC_SOURCE_VALUE;
    }
    return index >= 0 && index < count ? outputs[index] : FSC_NO_VALUE;
}

/* `outputs` has those of the request's earlier stages. */
static void lower_stage(fsc_lowering *lowering, const fsc_request *request, int index,
                        const int *outputs)
{
    const fsc_stage *stage = &request->stages[index];
    if (stage->from != FSC_INPUT_USUAL) {
        lowering->value = find_input(stage->from, request, outputs, index);
    }
    const int with = stage->with == FSC_INPUT_USUAL ? FSC_INPUT_SOURCE : stage->with;
    const bool two_inputs = stage->enabled && stage->descriptor->operation.two_inputs;
    lowering->second = two_inputs ? find_input(with, request, outputs, index) : lowering->value;
    lowering->stages = (uint64_t)1 << (request->first_stage + index);
    if (lowering->value == FSC_NO_VALUE || lowering->second == FSC_NO_VALUE) {
        fsc_fail(&lowering->failure, FSC_ERROR_ARGUMENT, "one of its inputs is not in this run");
    } else if (stage->enabled) {
        fsc_lower_stage(lowering, stage);
    }
}

/* Gives each stage the passes that its filter asks for, with none shared or left out. */
static fsc_status lower_stages(fsc_planner *planner, const fsc_request *request,
                               fsc_lowering *lowering, fsc_error *error)
{
    int outputs[FSC_MAX_STAGES];
    *lowering = (fsc_lowering){.plan = &planner->plan,
                               .value = FSC_SOURCE_VALUE,
                               .unfused = request->unfused,
                               .portable = request->portable};
    if (!fsc_plan_start(&planner->plan, request->sources, request->source_count)) {
        return no_memory(error);
    }
    for (int index = 0; index < request->stage_count; index++) {
        lower_stage(lowering, request, index, outputs);
        if (lowering->failure.status != FSC_OK) {
            return fsc_fail(error, lowering->failure.status, "stage %d (%s): %s",
                            request->first_stage + index + 1,
                            request->stages[index].descriptor->filter.name,
                            lowering->failure.message);
        }
        outputs[index] = lowering->value;
    }
    return FSC_OK;
}

static fsc_status make_plan(fsc_planner *planner, const fsc_request *request, fsc_error *error)
{
    fsc_plan *plan = &planner->plan;
    fsc_lowering lowering;
    const fsc_status status = lower_stages(planner, request, &lowering, error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_lower_delivery(&lowering, &request->destination);
    if (lowering.failure.status != FSC_OK) {
        return no_memory(error);
    }
    plan->result = lowering.value;
    fsc_drop_unused_passes(plan);
    fsc_make_tables(plan);
    if (!request->unfused) {
        fsc_fuse_tables(plan);
        fsc_take_luma_early(plan);
    }
    return FSC_OK;
}

static bool is_planned(const fsc_planner *planner, const fsc_request *request)
{
    const fsc_request *last = &planner->request;
    bool same = planner->plan.pass_count > 0 && last->first_stage == request->first_stage &&
                last->stage_count == request->stage_count && last->unfused == request->unfused &&
                last->portable == request->portable &&
                last->source_count == request->source_count &&
                fsc_value_equal(&last->destination, &request->destination);
    for (int index = 0; same && index < request->source_count; index++) {
        same = fsc_value_equal(&last->sources[index], &request->sources[index]);
    }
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
    if (is_planned(planner, request)) {
        return FSC_OK;
    }
    planner->generation++;
    const fsc_status status =
        remember(planner, request) ? make_plan(planner, request, error) : no_memory(error);
    if (status != FSC_OK) {
        planner->plan.pass_count = 0;
    }
    return status;
}

fsc_status fsc_planner_describe(fsc_planner *planner, const fsc_request *request, fsc_value *result,
                                fsc_error *error)
{
    fsc_lowering lowering;
    const fsc_status status = lower_stages(planner, request, &lowering, error);
    planner->plan.pass_count = 0;
    if (status == FSC_OK) {
        *result = fsc_lowering_input(&lowering);
        result->layout = result->grey && result->opaque ? FSC_LAYOUT_GREY : FSC_LAYOUT_RGBA;
    }
    return status;
}

void fsc_planner_free(fsc_planner *planner)
{
    fsc_plan_free(&planner->plan);
    free(planner->stages);
    *planner = (fsc_planner){0};
}
