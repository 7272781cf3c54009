/* The API's statistics of a frame. */
#include <filterscope/measure.h>

#include "base/frame.h"
#include "engine/context.h"
#include "filters/statistics.h"

static fsc_status check_arguments(const fsc_context *context, const fsc_frame *frame,
                                  const fsc_units *units, const void *answer, fsc_error *error)
{
    if (!context || !answer) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "measuring a frame needs a context and a place");
    }
    const fsc_status status = fsc_frame_check(frame, "frame", error);
    return status == FSC_OK && units ? fsc_range_check(units->range, "frame", error) : status;
}

static fsc_status measure(fsc_context *context, fsc_chain chain, const fsc_plane *source,
                          fsc_value row, void *answer, fsc_error *error)
{
    const fsc_run_options options = {.size = sizeof options, .stage_count = chain.length};
    fsc_plane destination =
        fsc_value_plane(&row, answer, (ptrdiff_t)fsc_value_row_bytes(&row), FSC_MEMORY_HOST);
    return fsc_executor_run(context->executors, &chain, source, &destination, &options, error);
}

fsc_status fsc_frame_histogram(fsc_context *context, const fsc_frame *frame,
                               fsc_histogram *histogram, fsc_error *error)
{
    return fsc_frame_histogram_in(context, frame, NULL, histogram, error);
}

fsc_status fsc_frame_histogram_in(fsc_context *context, const fsc_frame *frame,
                                  const fsc_units *units, fsc_histogram *histogram,
                                  fsc_error *error)
{
    const fsc_status status = check_arguments(context, frame, units, histogram, error);
    if (status != FSC_OK) {
        return status;
    }
    const fsc_plane plane = fsc_frame_plane(frame, units);
    if (context->devices.list[0]->backend->histogram && frame->format == FSC_FORMAT_RGBA8 &&
        fsc_units_are_usual(&plane.units, plane.sample)) {
        return fsc_executor_histogram(context->executors, &plane, histogram, error);
    }
    fsc_stage stage = {.descriptor = &fsc_histogram_statistic, .enabled = true};
    return measure(context, (fsc_chain){1, &stage}, &plane,
                   fsc_statistics_row(FSC_SAMPLE_U16, sizeof *histogram), histogram, error);
}

fsc_status fsc_frame_percentiles(fsc_context *context, const fsc_frame *frame,
                                 const fsc_units *units, double low, double high, fsc_range *found,
                                 fsc_error *error)
{
    const fsc_status status = check_arguments(context, frame, units, found, error);
    if (status != FSC_OK) {
        return status;
    }
    if (!(low >= 0 && low <= 100 && high >= 0 && high <= 100)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "percentiles are from 0 to 100, not %g and %g",
                        low, high);
    }
    const fsc_plane plane = fsc_frame_plane(frame, units);
    fsc_stage stage = {
        .descriptor = &fsc_percentiles_statistic, .enabled = true, .values = {low, high}};
    return measure(context, (fsc_chain){1, &stage}, &plane,
                   fsc_statistics_row(FSC_SAMPLE_F32, sizeof *found), found, error);
}

fsc_status fsc_frame_chosen_value(fsc_context *context, const fsc_frame *frame,
                                  const fsc_units *units, const fsc_chain *chain, int stage,
                                  int index, double *value, fsc_error *error)
{
    fsc_status status = check_arguments(context, frame, units, value, error);
    if (status != FSC_OK) {
        return status;
    }
    if (fsc_chain_parameter_use(chain, stage, index) != FSC_USE_CHOSEN) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "stage %d does not choose its parameter %d",
                        stage, index);
    }
    fsc_stage stages[] = {
        chain->stages[stage],
        {.descriptor = &fsc_percentiles_statistic, .enabled = true, .values = {0, 100}}};
    stages[0].enabled = true;
    stages[0].from = (fsc_label){0};
    stages[0].descriptor->reveal_choice(&stages[0], index);
    const fsc_plane plane = fsc_frame_plane(frame, units);
    fsc_range extremes = {0};
    status = measure(context, (fsc_chain){2, stages}, &plane,
                     fsc_statistics_row(FSC_SAMPLE_F32, sizeof extremes), &extremes, error);
    *value = extremes.white;
    return status;
}
