#include "filters/statistics.h"

#include <filterscope/measure.h>
#include <filterscope/objects.h>

#include "base/arithmetic.h"
#include "filters/objects/foreground.h"
#include "kernels/percentiles/settings.h"

extern const fsc_kernel fsc_histogram_kernel, fsc_measure_kernel, fsc_percentiles_kernel;
extern const fsc_descriptor fsc_grayscale_filter;

_Static_assert(sizeof(fsc_table_entry) == sizeof(fsc_object) &&
                   offsetof(fsc_table_entry, max) == offsetof(fsc_object, max),
               "a table's entries are handed out as fsc_objects");

enum { LOW, HIGH };

/* Rows this long keep the largest table within the height that a GPU can launch. A table always has
 * room for more objects than a photograph's mask is likely to hold. */
enum { TABLE_ROW_BYTES = 32768, PIXELS_PER_OBJECT = 256 };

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

/* Tuned code takes values of one channel, or 8-bit RGBA. */
static void lower_values(fsc_lowering *lowering)
{
    fsc_value values = fsc_lowering_input(lowering);
    if (lowering->portable || values.layout == FSC_LAYOUT_GREY) {
        return;
    }
    if (values.sample != FSC_SAMPLE_U8) {
        values.layout = FSC_LAYOUT_GREY;
        values.grey = values.opaque = true;
        fsc_lower_pass_to(lowering, fsc_grayscale_filter.operation, NULL, 0, &values);
    } else if (values.layout != FSC_LAYOUT_RGBA) {
        fsc_lower_layout(lowering, FSC_LAYOUT_RGBA);
    }
}

static fsc_object_table table_for(const fsc_stage *stage, int width, int height)
{
    const int likely =
        width * height / PIXELS_PER_OBJECT + TABLE_ROW_BYTES / (int)sizeof(fsc_object);
    const int most = (width + 1) / 2 * ((height + 1) / 2);
    const int columns = stage->values[FSC_OBJECTS_WITH_MASK] != 0 ? (width + 31) / 32 : 0;
    const size_t mask_bytes = (size_t)(columns * height) * sizeof(uint32_t);
    return (fsc_object_table){
        .width = width,
        .height = height,
        .mask_columns = columns,
        .objects_offset =
            (uint32_t)fsc_round_up(FSC_TABLE_MASK_OFFSET + mask_bytes, sizeof(double)),
        .capacity = (uint32_t)fsc_min(most, fsc_max(likely, (int)stage->values[FSC_OBJECTS_ROOM]))};
}

static void lower_objects(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_value mask = fsc_lowering_input(lowering);
    const fsc_value values = fsc_lowering_second(lowering);
    if (mask.width != values.width || mask.height != values.height) {
        fsc_fail(&lowering->failure, FSC_ERROR_CONFIG, "%s is %dx%d, but the result is %dx%d",
                 *stage->with.text ? stage->with.text : "the source", values.width, values.height,
                 mask.width, mask.height);
        return;
    }
    fsc_lower_foreground(lowering);
    const int foreground = lowering->value;
    lowering->value = lowering->second;
    lower_values(lowering);
    lowering->second = lowering->value;
    lowering->value = foreground;

    const fsc_object_table table = table_for(stage, mask.width, mask.height);
    const size_t bytes = table.objects_offset + table.capacity * sizeof(fsc_object);
    fsc_value rows = fsc_statistics_row(FSC_SAMPLE_U16, TABLE_ROW_BYTES);
    rows.height = (int)(fsc_round_up(bytes, TABLE_ROW_BYTES) / TABLE_ROW_BYTES);
    fsc_lower_pass_to(lowering, stage->descriptor->operation, &table, sizeof table, &rows);
}

fsc_object_table fsc_object_table_in(const fsc_plan *plan)
{
    const fsc_pass *last = &plan->passes[plan->pass_count - 1];
    return *(const fsc_object_table *)fsc_plan_job(plan, last).settings;
}

const fsc_descriptor fsc_histogram_statistic = {.filter.name = "histogram",
                                                .operation.kernel = &fsc_histogram_kernel,
                                                .lower = lower_histogram};
static const fsc_parameter two_numbers[] = {{.type = FSC_PARAMETER_REAL},
                                            {.type = FSC_PARAMETER_REAL}};
const fsc_descriptor fsc_percentiles_statistic = {
    .filter = {.name = "percentiles", .parameter_count = 2},
    .parameters = two_numbers,
    .operation.kernel = &fsc_percentiles_kernel,
    .lower = lower_percentiles};
const fsc_descriptor fsc_objects_statistic = {
    .filter = {.name = "objects", .parameter_count = 2},
    .parameters = two_numbers,
    .operation = {.kernel = &fsc_measure_kernel, .two_inputs = true, .reads_luma = true},
    .lower = lower_objects};
