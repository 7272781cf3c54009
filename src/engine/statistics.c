/* Statistics of a frame. Each is a pass whose result is a row of numbers, so it runs wherever the
 * frame is, and only those numbers are read back. */
#include <filterscope/measure.h>

#include "base/frame.h"
#include "engine/context.h"
#include "filters/lowering.h"
#include "kernels/percentiles/settings.h"

extern const fsc_kernel fsc_histogram_kernel, fsc_percentiles_kernel;

enum { LOW, HIGH };

static fsc_value row_of(fsc_sample sample, size_t bytes)
{
    return (fsc_value){.width = (int)bytes / fsc_sample_bytes(sample),
                       .height = 1,
                       .frames = 1,
                       .layout = FSC_LAYOUT_GREY,
                       .sample = sample,
                       .opaque = true,
                       .grey = true};
}

static void lower_histogram(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_value counts = row_of(FSC_SAMPLE_U16, sizeof(fsc_histogram));
    fsc_lower_pass_to(lowering, stage->descriptor->operation, NULL, 0, &counts);
}

static void lower_percentiles(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_value found = row_of(FSC_SAMPLE_F32, sizeof(fsc_range));
    const fsc_percentile_settings settings = fsc_percentile_settings_for(
        stage->values[LOW], stage->values[HIGH], fsc_lowering_input(lowering).grey);
    fsc_lower_pass_to(lowering, stage->descriptor->operation, &settings, sizeof settings, &found);
}

static const fsc_descriptor histogram_stage = {.filter.name = "histogram",
                                               .operation.kernel = &fsc_histogram_kernel,
                                               .lower = lower_histogram};
static const fsc_parameter percentile_parameters[] = {{.type = FSC_PARAMETER_REAL},
                                                      {.type = FSC_PARAMETER_REAL}};
static const fsc_descriptor percentile_stage = {
    .filter = {.name = "percentiles", .parameter_count = 2},
    .parameters = percentile_parameters,
    .operation.kernel = &fsc_percentiles_kernel,
    .lower = lower_percentiles};

static fsc_status check_arguments(const fsc_context *context, const fsc_frame *frame,
                                  const fsc_units *units, const void *answer, fsc_error *error)
{
    if (!context || !answer) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "measuring a frame needs a context and a place");
    }
    const fsc_status status = fsc_frame_check(frame, "frame", error);
    return status == FSC_OK && units ? fsc_range_check(units->range, "frame", error) : status;
}

static fsc_status measure(fsc_context *context, fsc_stage stage, const fsc_plane *source,
                          fsc_value row, void *answer, fsc_error *error)
{
    const fsc_chain chain = {1, &stage};
    const fsc_run_options options = {.size = sizeof options, .stage_count = 1};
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
    if (frame->format == FSC_FORMAT_RGBA8 && fsc_units_are_usual(&plane.units, plane.sample)) {
        return fsc_executor_histogram(context->executors, &plane, histogram, error);
    }
    const fsc_stage stage = {.descriptor = &histogram_stage, .enabled = true};
    return measure(context, stage, &plane, row_of(FSC_SAMPLE_U16, sizeof *histogram), histogram,
                   error);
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
    const fsc_stage stage = {
        .descriptor = &percentile_stage, .enabled = true, .values = {low, high}};
    return measure(context, stage, &plane, row_of(FSC_SAMPLE_F32, sizeof *found), found, error);
}
