/* The door to running a chain: arguments are checked here, once. */
#include "core/execute.h"
#include "core/frame.h"
#include "core/options.h"

static fsc_status check_frames(const fsc_frame *source, const fsc_frame *destination,
                               fsc_error *error)
{
    fsc_status status = fsc_frame_check(source, "source", error);
    if (status == FSC_OK) {
        status = fsc_frame_check(destination, "destination", error);
    }
    if (status != FSC_OK) {
        return status;
    }
    if (source->width != destination->width || source->height != destination->height) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "the source is %dx%d but the destination %dx%d",
                        source->width, source->height, destination->width, destination->height);
    }
    return FSC_OK;
}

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

static fsc_plan_request request_for(const fsc_context *home, const fsc_chain *chain,
                                    const fsc_run_options *options, bool opaque)
{
    bool any = chain && options->stage_count > 0;
    return (fsc_plan_request){.stages = any ? chain->stages + options->first_stage : NULL,
                              .first_stage = options->first_stage,
                              .stage_count = options->stage_count,
                              .opaque = opaque,
                              .unfused = options->unfused,
                              .for_cuda = home->gpu != NULL};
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
        status = check_frames(source, destination, error);
    }
    if (status == FSC_OK) {
        status = resolve_stages(chain, &whole, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    if (context->split && whole.stage_count > 0) {
        status = fsc_split_run(context->split, chain, source, destination, &whole, error);
    } else {
        fsc_context *home = fsc_context_home(context);
        fsc_plan_request request = request_for(home, chain, &whole, source->opaque);
        status = fsc_execute(home, &request, source, destination, &whole, error);
    }
    if (status == FSC_OK) {
        destination->opaque = source->opaque;
    }
    return status;
}

fsc_status fsc_explain(fsc_context *context, const fsc_chain *chain, bool opaque,
                       fsc_pass_summary *passes, int capacity, int *count, fsc_error *error)
{
    if (!context || !count || (!passes && capacity > 0)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "explaining a chain needs a context and places for the answer");
    }
    fsc_context *home = fsc_context_home(context);
    fsc_run_options options = {.stage_count = chain ? chain->length : 0};
    fsc_plan_request request = request_for(home, chain, &options, opaque);
    fsc_status status = fsc_plan_update(&home->plan, &request, error);
    *count = home->plan.pass_count;
    for (int index = 0; index < *count && index < capacity; index++) {
        const fsc_pass *pass = &home->plan.passes[index];
        passes[index] = (fsc_pass_summary){.stages = pass->stages,
                                           .reads_grey = index > 0 && pass[-1].writes_grey,
                                           .writes_grey = pass->writes_grey};
    }
    return status;
}
