#include "filters/descriptor.h"
#include "kernels/normalize/settings.h"

#define LOW_HELP "What becomes black; below high"
#define HIGH_HELP "What becomes white"

enum { LOW, HIGH, BY };
static const char *const measures[] = {"percentile", "value", NULL};
static const fsc_parameter parameters[] = {
    [LOW] = FSC_OWN_UNITS("low", LOW_HELP, 0),
    [HIGH] = FSC_OWN_UNITS("high", HIGH_HELP, 100),
    [BY] = FSC_CHOICE("by", "Whether those are percentiles, from 0 to 100, or the image's values",
                      measures),
};
static const fsc_parameter percentiles[] = {
    [LOW] = FSC_REAL("low", LOW_HELP, 0, 0, 100, 0.1),
    [HIGH] = FSC_REAL("high", HIGH_HELP, 100, 0, 100, 0.1),
};

static bool is_by_value(const fsc_stage *stage)
{
    return stage->values[BY] != 0;
}

static const fsc_parameter *parameter_in_use(const fsc_stage *stage, int index)
{
    return index == BY || is_by_value(stage) ? &parameters[index] : &percentiles[index];
}

static fsc_status check(const fsc_stage *stage, fsc_error *error)
{
    const double low = stage->values[LOW];
    const double high = stage->values[HIGH];
    if (!is_by_value(stage) && (fmin(low, high) < 0 || fmax(low, high) > 100)) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "low and high are %g and %g, but percentiles are from 0 to 100; by=value "
                        "takes the image's own values",
                        low, high);
    }
    if (low >= high) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "low (%g) must be below high (%g)", low, high);
    }
    return FSC_OK;
}

static int halo(const fsc_stage *stage, fsc_sample sample)
{
    (void)sample;
    return is_by_value(stage) ? 0 : FSC_HALO_WHOLE_FRAME;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    fsc_normalize_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.low = stage->values[LOW];
    settings.high = stage->values[HIGH];
    settings.by_value = is_by_value(stage);
    settings.percentiles = fsc_percentile_settings_for(settings.low, settings.high);
    fsc_operation operation = stage->descriptor->operation;
    operation.maps_levels = settings.by_value;
    fsc_lower_pass(lowering, operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_normalize_filter = {
    .filter = {"normalize", "Stretch the contrast, between two percentiles or values",
               FSC_FILTER_WHOLE_FRAME, FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_TONES,
    .keywords = "normalise automatic histogram brightness",
    .parameters = parameters,
    .operation = {.kernel = &fsc_normalize_kernel, .in_place = true, .counts = true},
    .check = check,
    .parameter_in_use = parameter_in_use,
    .halo = halo,
    .lower = lower,
};
