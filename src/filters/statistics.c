#include "filters/statistics.h"

#include <filterscope/measure.h>

#include "filters/lowering.h"
#include "kernels/percentiles/settings.h"

extern const fsc_kernel fsc_histogram_kernel, fsc_percentiles_kernel;

enum { LOW, HIGH };

fsc_value fsc_statistics_row(fsc_sample sample, size_t bytes)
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
    const fsc_value counts = fsc_statistics_row(FSC_SAMPLE_U16, sizeof(fsc_histogram));
    fsc_lower_pass_to(lowering, stage->descriptor->operation, NULL, 0, &counts);
}

static void lower_percentiles(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_value found = fsc_statistics_row(FSC_SAMPLE_F32, sizeof(fsc_range));
    const fsc_percentile_settings settings =
        fsc_percentile_settings_for(stage->values[LOW], stage->values[HIGH]);
    fsc_lower_pass_to(lowering, stage->descriptor->operation, &settings, sizeof settings, &found);
}

const fsc_descriptor fsc_histogram_statistic = {.filter.name = "histogram",
                                                .operation.kernel = &fsc_histogram_kernel,
                                                .lower = lower_histogram};
static const fsc_parameter percentile_parameters[] = {{.type = FSC_PARAMETER_REAL},
                                                      {.type = FSC_PARAMETER_REAL}};
const fsc_descriptor fsc_percentiles_statistic = {
    .filter = {.name = "percentiles", .parameter_count = 2},
    .parameters = percentile_parameters,
    .operation.kernel = &fsc_percentiles_kernel,
    .lower = lower_percentiles};
