/* Running, describing and explaining a chain. Arguments are checked here, once. */
#include <string.h>

#include "base/frame.h"
#include "base/options.h"
#include "engine/batch.h"
#include "engine/context.h"

/* With no `batch`, it runs one frame. */
static fsc_status run(fsc_context *context, const fsc_chain *chain, const fsc_frame *source,
                      fsc_frame *destination, const fsc_batch *batch,
                      const fsc_run_options *options, fsc_error *error)
{
    if (!context) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no context to run the chain on");
    }
    fsc_run_options whole;
    fsc_status status = fsc_run_options_read(chain, options, &whole, error);
    if (status == FSC_OK) {
        status = fsc_frame_check(source, "source", error);
    }
    if (status == FSC_OK) {
        status = fsc_frame_check(destination, "destination", error);
    }
    if (status == FSC_OK) {
        status = fsc_inputs_check(&whole, true, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    const fsc_plane from = fsc_frame_plane(source, &whole.source_units);
    fsc_plane to = fsc_frame_plane(destination, NULL);
    to.units.range = whole.destination_range;
    fsc_plane sources[FSC_MAX_SOURCES];
    fsc_source_planes(&whole, &from, sources);
    status = batch ? fsc_batch_extend(batch, &whole, sources, &to, error) : FSC_OK;
    if (status == FSC_OK && context->split && whole.stage_count > 0) {
        status = fsc_split_run(context->split, chain, sources, &to, &whole, error);
    } else if (status == FSC_OK) {
        const fsc_request request = fsc_request_on(chain, &whole, sources);
        status = fsc_executor_execute(context->executors, &request, sources, &to, &whole, error);
    }
    if (status == FSC_OK) {
        destination->opaque = to.opaque;
    }
    return status;
}

fsc_status fsc_run(fsc_context *context, const fsc_chain *chain, const fsc_frame *source,
                   fsc_frame *destination, const fsc_run_options *options, fsc_error *error)
{
    return run(context, chain, source, destination, NULL, options, error);
}

fsc_status fsc_run_batch(fsc_context *context, const fsc_chain *chain, const fsc_frame *source,
                         fsc_frame *destination, const fsc_batch *batch,
                         const fsc_run_options *options, fsc_error *error)
{
    return batch ? run(context, chain, source, destination, batch, options, error)
                 : fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no batch to run");
}

/* The request for a run from a frame that need have no pixels. */
static fsc_status read_request(const fsc_chain *chain, const fsc_frame *source,
                               const fsc_run_options *given, fsc_run_options *options,
                               fsc_request *request, fsc_error *error)
{
    fsc_status status = fsc_run_options_read(chain, given, options, error);
    if (status == FSC_OK) {
        status = fsc_frame_check_shape(source, "source", error);
    }
    if (status == FSC_OK) {
        status = fsc_inputs_check(options, false, error);
    }
    if (status == FSC_OK) {
        const fsc_value value = fsc_frame_value(source, &options->source_units);
        *request = fsc_request_for(chain, options, &value);
    }
    return status;
}

fsc_status fsc_describe_result(const fsc_chain *chain, const fsc_frame *source,
                               const fsc_run_options *options, fsc_result *result, fsc_error *error)
{
    if (!result) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to describe the result");
    }
    fsc_run_options whole;
    fsc_request request;
    fsc_planner planner = {0};
    fsc_value value;
    size_t size = 0;
    fsc_status status = fsc_struct_size(result, &size, error);
    if (status == FSC_OK) {
        status = read_request(chain, source, options, &whole, &request, error);
    }
    if (status == FSC_OK) {
        status = fsc_planner_describe(&planner, &request, &value, error);
    }
    if (status == FSC_OK) {
        fsc_result described = {.size = size,
                                .width = value.width,
                                .height = value.height,
                                .format = fsc_format_of(value.layout, value.sample),
                                .units = value.units,
                                .opaque = value.opaque,
                                .moved_by = planner.lineage.moved_by};
        memcpy(described.to_source, planner.lineage.to_source, sizeof described.to_source);
        memcpy(result, &described, size < sizeof described ? size : sizeof described);
    }
    fsc_planner_free(&planner);
    return status;
}

fsc_status fsc_explain_run(fsc_context *context, const fsc_chain *chain, const fsc_frame *source,
                           const fsc_frame *destination, const fsc_run_options *options,
                           fsc_pass_summary *passes, int capacity, int *count, fsc_error *error)
{
    if (!context || !count || (!passes && capacity > 0)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "explaining a chain needs a context and places for the answer");
    }
    fsc_run_options whole;
    fsc_request request;
    fsc_status status = read_request(chain, source, options, &whole, &request, error);
    if (status == FSC_OK) {
        status = fsc_frame_check_shape(destination, "destination", error);
    }
    if (status == FSC_OK) {
        fsc_value wanted = fsc_frame_value(destination, NULL);
        wanted.units.range = whole.destination_range;
        status = fsc_executor_plan(context->executors, &request, &wanted, error);
    }
    const fsc_plan *plan = &context->executors->planner.plan;
    *count = status == FSC_OK ? plan->pass_count : 0;
    for (int index = 0; index < *count && index < capacity; index++) {
        const fsc_pass *pass = &plan->passes[index];
        passes[index] = (fsc_pass_summary){
            .stages = pass->stages,
            .reads_grey = plan->values[pass->input].value.layout == FSC_LAYOUT_GREY,
            .writes_grey = plan->values[pass->output].value.layout == FSC_LAYOUT_GREY};
    }
    return status;
}

fsc_status fsc_explain(fsc_context *context, const fsc_chain *chain, bool opaque,
                       fsc_pass_summary *passes, int capacity, int *count, fsc_error *error)
{
    const fsc_frame frame = {.width = 3840, .height = 2160, .opaque = opaque};
    fsc_input inputs[FSC_MAX_INPUTS];
    fsc_run_options options = {.size = sizeof options, .inputs = inputs};
    for (const char *name; (name = fsc_chain_input_name(chain, options.input_count));) {
        inputs[options.input_count++] = (fsc_input){.name = name, .frame = frame};
    }
    return fsc_explain_run(context, chain, &frame, &frame, &options, passes, capacity, count,
                           error);
}
