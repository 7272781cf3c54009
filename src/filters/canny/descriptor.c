#include "filters/descriptor.h"
#include "kernels/canny/settings.h"

enum { LOW_THRESHOLD, HIGH_THRESHOLD, NORM };
static const char *const norms[] = {"l1", "l2", NULL};
static const fsc_parameter parameters[] = {
    [LOW_THRESHOLD] =
        FSC_DIFFERENCE("low", "A gradient above this continues an edge", 50, 0, 2040, 5),
    [HIGH_THRESHOLD] = FSC_DIFFERENCE("high", "A gradient above this starts one", 150, 0, 2040, 5),
    [NORM] = FSC_CHOICE("norm", "The gradient's size: the sum of its parts, or its length", norms),
};

static double threshold_for(const fsc_lowering *lowering, double level, bool l2)
{
    const bool whole = fsc_lowering_is_whole(lowering);
    /* No gradient of whole samples is larger, so tuned code can keep the threshold in an int. */
    const double largest =
        whole ? 8 * fsc_sample_full(fsc_lowering_input(lowering).sample) : DBL_MAX;
    const double size = fmin(fsc_lowering_difference(lowering, level), largest);
    const double threshold = l2 ? size * size : size;
    return whole ? floor(threshold) : threshold;
}

static void lower(const fsc_stage *stage, fsc_lowering *lowering)
{
    const double first = stage->values[LOW_THRESHOLD];
    const double second = stage->values[HIGH_THRESHOLD];
    fsc_canny_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.l2 = stage->values[NORM] != 0;
    settings.low = threshold_for(lowering, fmin(first, second), settings.l2);
    settings.high = threshold_for(lowering, fmax(first, second), settings.l2);
    fsc_lower_pass(lowering, stage->descriptor->operation, &settings, sizeof settings);
}

const fsc_descriptor fsc_canny_filter = {
    .filter = {"canny", "Thin, connected edges", FSC_FILTER_WHOLE_FRAME, FSC_COUNT(parameters), 0},
    .group = FSC_GROUP_EDGES,
    .keywords = "outline contour lines detect",
    .parameters = parameters,
    .operation = {.kernel = &fsc_canny_kernel, .reads_luma = true, .writes_mask = true},
    .lower = lower,
};
