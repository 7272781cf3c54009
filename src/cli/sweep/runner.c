#include "cli/sweep/runner.h"

#include "cli/common/further_inputs.h"
#include "cli/common/own_filters.h"
#include "cli/common/samples.h"
#include "platform/wording/spelling.h"

/* Whether the settings may read other images than the chain itself does. */
static bool varies_inputs(const sweep_grid *grid)
{
    for (const sweep_axis *axis = grid->axes; axis < grid->axes + grid->axis_count; axis++) {
        if (os_same_name(axis->parameter, "from") || os_same_name(axis->parameter, "with") ||
            os_same_name(axis->parameter, "enabled")) {
            return true;
        }
    }
    return false;
}

fsc_status sweep_runner_load(const invocation *call, const sweep_grid *grid, sweep_runner *runner,
                             fsc_error *error)
{
    if (further_inputs_load(call, varies_inputs(grid) ? NULL : grid->base, NULL, &runner->inputs,
                            error) ||
        command_load_image(call, call->arguments.operands[0], &runner->picture, error)) {
        return error->status;
    }
    runner->source = runner->picture.frame;
    runner->source.pixels = NULL;
    runner->source_units = runner->picture.units;
    return FSC_OK;
}

/* Copies the source and the further inputs to the context, and then keeps it in place of any other.
 * A failure destroys it, and changes nothing else. */
static fsc_status move_to(sweep_runner *runner, fsc_context *context, const fsc_frame *frame,
                          fsc_error *error)
{
    fsc_frame source = {0};
    named_images inputs = {0};
    if (fsc_frame_create_as(context, frame->width, frame->height, frame->format,
                            fsc_context_memory(context), &source, error) ||
        fsc_run(context, NULL, frame, &source, NULL, error) ||
        named_images_upload(&runner->inputs, context, &inputs, error)) {
        fsc_frame_destroy(&source);
        fsc_context_destroy(context);
        return error->status;
    }
    image_destroy(&runner->picture);
    fsc_frame_destroy(&runner->source);
    fsc_frame_destroy(&runner->filtered);
    fsc_frame_destroy(&runner->rgba);
    named_images_destroy(&runner->inputs);
    fsc_context_destroy(runner->context);
    runner->source = source;
    runner->inputs = inputs;
    runner->context = context;
    return FSC_OK;
}

fsc_status sweep_runner_open(const invocation *call, sweep_runner *runner, const sweep_grid *grid,
                             fsc_error *error)
{
    device_request first = {call->devices, 0, runner->has_own_filters};
    if (os_same_name(call->devices, "auto") && !runner->has_own_filters) {
        runner->early = (cpu_first){.workers = 1, .expected = (size_t)grid->count};
        if (device_opening_create(first, NULL, &runner->early.opening, error)) {
            return error->status;
        }
        first.devices = "cpu";
    }
    fsc_context *context = NULL;
    const fsc_status status = command_open_context(first, &context, error);
    return status == FSC_OK ? move_to(runner, context, &runner->picture.frame, error) : status;
}

/* Moves to the GPU if that has started. Where that fails, the CPU goes on. */
static void take_up_gpu(sweep_runner *runner)
{
    device_opening *opening = runner->early.opening;
    if (!opening || !device_opening_is_done(opening)) {
        return;
    }
    fsc_context *context = device_opening_take(opening);
    fsc_error cause;
    if (context && !device_opening_has_gpu(opening)) {
        command_explain_fallback(context);
        fsc_context_destroy(context);
    } else if (context && move_to(runner, context, &runner->source, &cause) != FSC_OK) {
        command_note("using the CPU: %s", cause.message);
    }
    device_opening_destroy(opening);
    runner->early.opening = NULL;
}

void sweep_runner_destroy(sweep_runner *runner)
{
    device_opening_destroy(runner->early.opening);
    fsc_chain_destroy(runner->chain);
    image_destroy(&runner->picture);
    fsc_frame_destroy(&runner->source);
    named_images_destroy(&runner->inputs);
    fsc_frame_destroy(&runner->filtered);
    fsc_frame_destroy(&runner->rgba);
    fsc_context_destroy(runner->context);
}

static fsc_run_options options_of(const sweep_runner *runner)
{
    return (fsc_run_options){.size = sizeof(fsc_run_options),
                             .source_units = runner->source_units,
                             .inputs = runner->inputs.inputs,
                             .input_count = runner->inputs.count};
}

fsc_status sweep_runner_choose(sweep_runner *runner, const sweep_grid *grid, int setting,
                               fsc_error *error)
{
    fsc_chain_destroy(runner->chain);
    runner->chain = NULL;
    const fsc_run_options options = options_of(runner);
    runner->result = (fsc_result){.size = sizeof runner->result};
    if (sweep_grid_chain(grid, setting, &runner->chain, error) == FSC_OK &&
        fsc_describe_result(runner->chain, &runner->source, &options, &runner->result, error) ==
            FSC_OK) {
        return FSC_OK;
    }
    error->status = error->status == FSC_ERROR_MEMORY ? FSC_ERROR_MEMORY : FSC_ERROR_CONFIG;
    return error->status;
}

fsc_status sweep_runner_try(const invocation *call, sweep_runner *runner, const sweep_grid *grid,
                            fsc_error *error)
{
    enum { MOST_TRIALS = 16 };
    const int wanted = grid->count < MOST_TRIALS ? grid->count : MOST_TRIALS;
    fsc_chain *chains[MOST_TRIALS];
    trial_request requests[MOST_TRIALS] = {0};
    int count = 0;
    for (int index = 0; index < wanted; index++) {
        const int setting = index == 0 ? 0 : index * (grid->count - 1) / (wanted - 1);
        if (sweep_runner_choose(runner, grid, setting, error) == FSC_OK) {
            runner->has_own_filters |= trial_is_needed(runner->chain);
            chains[count] = runner->chain;
            requests[count++] = own_filters_request(call, runner->chain, &runner->picture.frame,
                                                    &runner->source_units, &runner->inputs);
            runner->chain = NULL;
        }
    }
    const fsc_status status = own_filters_try(call, requests, count, error);
    while (count > 0) {
        fsc_chain_destroy(chains[--count]);
    }
    return status;
}

static fsc_status run_setting(sweep_runner *runner, const fsc_run_options *options,
                              fsc_error *error)
{
    const fsc_result *result = &runner->result;
    const fsc_status status =
        samples_remake_frame(runner->context, result->width, result->height, result->format,
                             runner->source.memory, &runner->filtered, error);
    return status == FSC_OK ? fsc_run(runner->context, runner->chain, &runner->source,
                                      &runner->filtered, options, error)
                            : status;
}

fsc_status sweep_runner_filter(sweep_runner *runner, fsc_error *error)
{
    fsc_status status = FSC_ERROR_CANCELLED;
    while (status == FSC_ERROR_CANCELLED) {
        take_up_gpu(runner);
        fsc_run_options options = options_of(runner);
        if (!runner->early.opening) {
            return run_setting(runner, &options, error);
        }
        cpu_first_run run;
        cpu_first_begin_run(&runner->early, &runner->source, &run, &options);
        status = run_setting(runner, &options, error);
        cpu_first_end_run(&run);
    }
    return status;
}

fsc_status sweep_runner_read(sweep_runner *runner, const fsc_units *units, fsc_error *error)
{
    const fsc_run_options options = {.size = sizeof options,
                                     .source_units = *units,
                                     .destination_range = fsc_format_range(FSC_FORMAT_RGBA8, NULL)};
    const fsc_frame *filtered = &runner->filtered;
    const fsc_status status =
        samples_remake_frame(runner->context, filtered->width, filtered->height, FSC_FORMAT_RGBA8,
                             FSC_MEMORY_PINNED, &runner->rgba, error);
    return status == FSC_OK
               ? fsc_run(runner->context, NULL, filtered, &runner->rgba, &options, error)
               : status;
}
