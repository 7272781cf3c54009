#include "engine/planner.h"

#include <string.h>

#include "chain/names.h"
#include "chain/values.h"
#include "engine/delivery.h"
#include "engine/fusion.h"
#include "filters/branches.h"
#include "filters/user/filter.h"

static fsc_status no_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory to plan the chain");
}

/* What a stage has made. */
typedef struct stage_output {
    int value;
    fsc_lineage lineage;
} stage_output;

static stage_output source_output(int source)
{
    return (stage_output){source, {{1, 0, 0, 0, 1, 0, 0, 0, 1}, -1}};
}

static int find_source(const fsc_request *request, int first, const char *name)
{
    for (int source = first; source < request->source_count; source++) {
        if (fsc_label_is(&request->source_names[source], name)) {
            return source;
        }
    }
    return FSC_NO_VALUE;
}

static fsc_status refuse_name(const fsc_request *request, int index, const char *name,
                              fsc_error *error)
{
    const char *known[FSC_MAX_SOURCES + FSC_MAX_STAGES + 1] = {NULL};
    int count = 0;
    for (int each = 0; each < request->source_count + index; each++) {
        const int stage = each - request->source_count;
        const fsc_label *label =
            stage < 0 ? &request->source_names[each] : &request->stages[stage].as;
        if (label->text[0] != '\0') {
            known[count++] = label->text;
        }
    }
    return fsc_name_unknown("input", name, known, error);
}

/* What a stage reads at a port. `outputs` has those of the request's earlier stages. */
static fsc_status find_input(const fsc_request *request, int index, fsc_port port,
                             const stage_output *outputs, stage_output *input, fsc_error *error)
{
    const int feeder = fsc_stage_feeder(request->stages, index, port);
    const char *name = fsc_stage_port(&request->stages[index], port)->text;
    if (feeder >= 0 || (port == FSC_PORT_FROM && !*name)) {
        *input = feeder >= 0 ? outputs[feeder] : source_output(FSC_SOURCE_VALUE);
        return FSC_OK;
    }
    name = *name ? name : FSC_SOURCE_NAME;
    *input = source_output(find_source(request, FSC_SOURCE_VALUE, name));
    return input->value != FSC_NO_VALUE ? FSC_OK : refuse_name(request, index, name, error);
}

static fsc_lineage after_moving(const fsc_lineage *before, const fsc_placement *placement,
                                int stage)
{
    fsc_lineage after = {.moved_by = stage};
    for (int cell = 0; cell < 9; cell++) {
        for (int term = 0; term < 3; term++) {
            after.to_source[cell] +=
                before->to_source[cell / 3 * 3 + term] * placement->to_input[3 * term + cell % 3];
        }
    }
    return after;
}

/* Sets outputs[index], or the lowering's failure. */
static void lower_stage(fsc_lowering *lowering, const fsc_request *request, int index,
                        stage_output *outputs)
{
    const fsc_stage *stage = &request->stages[index];
    const int number = request->first_stage + index;
    fsc_error *failure = &lowering->failure;
    stage_output inputs[FSC_PORTS] = {{0}};
    if (find_source(request, FSC_SOURCE_VALUE + 1, stage->as.text) != FSC_NO_VALUE) {
        fsc_fail(failure, FSC_ERROR_CONFIG, "as=%s repeats the name of an input", stage->as.text);
        return;
    }
    for (fsc_port port = FSC_PORT_FROM; fsc_stage_reads(stage, port); port++) {
        if (find_input(request, index, port, outputs, &inputs[port], failure) != FSC_OK) {
            return;
        }
    }
    lowering->value = inputs[FSC_PORT_FROM].value;
    lowering->second = inputs[fsc_stage_reads(stage, FSC_PORT_WITH)].value;
    lowering->stages = (uint64_t)1 << number;
    outputs[index].lineage = inputs[FSC_PORT_FROM].lineage;
    if (stage->enabled) {
        fsc_lower_stage(lowering, stage);
    }
    if (stage->enabled && stage->descriptor->place) {
        outputs[index].lineage =
            after_moving(&outputs[index].lineage, &lowering->placement, number);
    }
    outputs[index].value = lowering->value;
}

/* Measures the output of the request's last stage. */
static fsc_status lower_statistic(fsc_lowering *lowering, const fsc_request *request, int moved_by,
                                  const stage_output *outputs, fsc_error *error)
{
    const char *given = request->statistic.with.text;
    const char *name = *given ? given : FSC_SOURCE_NAME;
    const int stage = !*given && moved_by >= 0
                          ? moved_by - request->first_stage
                          : fsc_find_named_stage(request->stages, request->stage_count, name);
    lowering->second =
        stage >= 0 ? outputs[stage].value : find_source(request, FSC_SOURCE_VALUE, name);
    lowering->stages = 0;
    if (lowering->second == FSC_NO_VALUE) {
        refuse_name(request, request->stage_count, name, &lowering->failure);
    } else {
        fsc_lower_stage(lowering, &request->statistic);
    }
    return lowering->failure.status == FSC_OK
               ? FSC_OK
               : fsc_fail(error, lowering->failure.status, "the values to measure: %s",
                          lowering->failure.message);
}

/* Gives each stage the passes that its filter asks for, with none shared or left out. */
static fsc_status lower_stages(fsc_planner *planner, const fsc_request *request,
                               fsc_lowering *lowering, fsc_error *error)
{
    stage_output outputs[FSC_MAX_STAGES];
    *lowering = (fsc_lowering){.plan = &planner->plan,
                               .value = FSC_SOURCE_VALUE,
                               .band = request->band,
                               .unfused = request->unfused,
                               .portable = request->portable};
    planner->lineage = source_output(FSC_SOURCE_VALUE).lineage;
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
        planner->lineage = outputs[index].lineage;
    }
    return request->statistic.descriptor
               ? lower_statistic(lowering, request, planner->lineage.moved_by, outputs, error)
               : FSC_OK;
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
    if (!request->unfused) {
        fsc_append_passes(plan);
    }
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
    bool same =
        planner->plan.pass_count > 0 && last->first_stage == request->first_stage &&
        last->stage_count == request->stage_count && last->unfused == request->unfused &&
        last->portable == request->portable && last->source_count == request->source_count &&
        last->band.above == request->band.above && last->band.below == request->band.below &&
        fsc_value_equal(&last->destination, &request->destination) &&
        (request->statistic.descriptor ? fsc_stage_equal(&request->statistic, &last->statistic)
                                       : !last->statistic.descriptor);
    for (int index = 0; same && index < request->source_count; index++) {
        same = fsc_value_equal(&last->sources[index], &request->sources[index]) &&
               strcmp(last->source_names[index].text, request->source_names[index].text) == 0;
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
    fsc_stages_retain(request->stages, request->stage_count);
    fsc_stages_release(planner->stages, planner->request.stage_count);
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
    fsc_stages_release(planner->stages, planner->request.stage_count);
    free(planner->stages);
    *planner = (fsc_planner){0};
}
