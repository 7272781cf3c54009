#include "filters/descriptor.h"
#include "kernels/canny/settings.h"

enum { LOW_THRESHOLD, HIGH_THRESHOLD, NORM };
static const char *const norms[] = {"l1", "l2", NULL};
static const fsc_parameter parameters[] = {
    [LOW_THRESHOLD] = FSC_INTEGER("low", "A gradient above this continues an edge", 50, 0, 2040, 5),
    [HIGH_THRESHOLD] = FSC_INTEGER("high", "A gradient above this starts one", 150, 0, 2040, 5),
    [NORM] = FSC_CHOICE("norm", "The gradient's size: the sum of its parts, or its length", norms),
};

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const int first = (int)stage->values[LOW_THRESHOLD];
    const int second = (int)stage->values[HIGH_THRESHOLD];
    fsc_canny_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.low = fsc_min(first, second);
    settings.high = fsc_max(first, second);
    settings.l2 = stage->values[NORM] != 0;
    if (settings.l2) {
        settings.low *= settings.low;
        settings.high *= settings.high;
    }
    fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_canny_filter = {
    .filter = {"canny", "Thin, connected edges", FSC_FILTER_WHOLE_FRAME, FSC_COUNT(parameters), 0},
    .parameters = parameters,
    .operation = {.kernel = &fsc_canny_kernel, .reads_luma = true},
    .lower = lower,
};
