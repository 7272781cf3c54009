#include "cli/sweep/runner.h"

#include "cli/common/samples.h"

fsc_status sweep_runner_open(const invocation *call, const image *picture, sweep_runner *runner,
                             fsc_error *error)
{
    const fsc_frame *frame = &picture->frame;
    runner->source_units = picture->units;
    if (command_open_context(call, 0, &runner->context, error) ||
        fsc_frame_create_as(runner->context, frame->width, frame->height, frame->format,
                            fsc_context_memory(runner->context), &runner->source, error) ||
        fsc_frame_create(runner->context, frame->width, frame->height, FSC_MEMORY_PINNED,
                         &runner->rgba, error)) {
        return error->status;
    }
    return fsc_run(runner->context, NULL, frame, &runner->source, NULL, error);
}

void sweep_runner_destroy(sweep_runner *runner)
{
    fsc_chain_destroy(runner->chain);
    fsc_frame_destroy(&runner->source);
    fsc_frame_destroy(&runner->filtered);
    fsc_frame_destroy(&runner->rgba);
    fsc_context_destroy(runner->context);
}

fsc_status sweep_runner_choose(sweep_runner *runner, const sweep_grid *grid, int setting,
                               fsc_error *error)
{
    fsc_chain_destroy(runner->chain);
    runner->chain = NULL;
    const fsc_status status = sweep_grid_chain(grid, setting, &runner->chain, error);
    return status == FSC_OK ? samples_describe_result(runner->chain, &runner->source,
                                                      &runner->source_units, &runner->result, error)
                            : status;
}

fsc_status sweep_runner_filter(sweep_runner *runner, fsc_error *error)
{
    const fsc_run_options options = {.size = sizeof options, .source_units = runner->source_units};
    const fsc_result *result = &runner->result;
    const fsc_status status =
        samples_remake_frame(runner->context, result->width, result->height, result->format,
                             runner->source.memory, &runner->filtered, error);
    return status == FSC_OK ? fsc_run(runner->context, runner->chain, &runner->source,
                                      &runner->filtered, &options, error)
                            : status;
}

fsc_status sweep_runner_read(sweep_runner *runner, const fsc_units *units, fsc_error *error)
{
    const fsc_run_options options = {.size = sizeof options,
                                     .source_units = *units,
                                     .destination_range = fsc_format_range(FSC_FORMAT_RGBA8, NULL)};
    return fsc_run(runner->context, NULL, &runner->filtered, &runner->rgba, &options, error);
}
