/* Running and explaining a chain. Arguments are checked here, once. */
#include "base/frame.h"
#include "base/options.h"
#include "engine/context.h"

/* Checks the range of stages, and replaces a count of 0 by the number that are left. */
static fsc_status resolve_stages(const fsc_chain *chain, fsc_run_options *options, fsc_error *error)
{
    int length = chain ? chain->length : 0;
    if (options->first_stage < 0 || options->first_stage > length || options->stage_count < 0 ||
        options->stage_count > length - options->first_stage) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "a chain of %d stages has no %d stages from stage %d", length,
                        options->stage_count, options->first_stage);
    }
    if (options->stage_count == 0) {
        options->stage_count = length - options->first_stage;
    }
    return FSC_OK;
}

fsc_status fsc_run(fsc_context *context, const fsc_chain *chain, const fsc_frame *source,
                   fsc_frame *destination, const fsc_run_options *options, fsc_error *error)
{
    if (!context) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no context to run the chain on");
    }
    fsc_run_options whole;
    fsc_status status = fsc_options_read(options, &whole, sizeof whole, error);
    if (status == FSC_OK) {
        status = fsc_frame_check(source, "source", error);
    }
    if (status == FSC_OK) {
        status = fsc_frame_check(destination, "destination", error);
    }
    if (status == FSC_OK) {
        status = resolve_stages(chain, &whole, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    return context->split && whole.stage_count > 0
               ? fsc_split_run(context->split, chain, source, destination, &whole, error)
               : fsc_executor_run(context->executors, chain, source, destination, &whole, error);
}

fsc_status fsc_explain(fsc_context *context, const fsc_chain *chain, bool opaque,
                       fsc_pass_summary *passes, int capacity, int *count, fsc_error *error)
{
    if (!context || !count || (!passes && capacity > 0)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "explaining a chain needs a context and places for the answer");
    }
    /* Fusion does not depend on the size. */
    const fsc_value source = {
        .width = 1, .height = 1, .frames = 1, .channels = 4, .range = {0, 255}, .opaque = opaque};
    const fsc_run_options options = {.stage_count = chain ? chain->length : 0};
    const fsc_request request = fsc_executor_request(context->executors, chain, &options, &source);
    const fsc_status status = fsc_planner_update(&context->executors->planner, &request, error);
    const fsc_plan *plan = &context->executors->planner.plan;
    *count = plan->pass_count;
    for (int index = 0; index < *count && index < capacity; index++) {
        const fsc_pass *pass = &plan->passes[index];
        passes[index] =
            (fsc_pass_summary){.stages = pass->stages,
                               .reads_grey = plan->values[pass->input].value.channels == 1,
                               .writes_grey = plan->values[pass->output].value.channels == 1};
    }
    return status;
}
