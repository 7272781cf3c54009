/* equalize, to change tone
 *
 * Maps the luma by its cumulative histogram: `(cdf − h0) / (pixels − h0)` of the nominal range,
 * where `h0` is the count of the darkest level present. A flat image keeps its luma.
 *
 * OpenCV: `equalizeHist(luma)`
 *
 * Example: `equalize` */
#include "kernels/common/luma_bins.h"
#include "kernels/equalize/table.h"

#define HAS_STEPS

typedef void settings;

typedef struct findings {
    luma_histogram histogram; /* whose counts become running totals */
    uint32_t first;
    uint32_t total;
} findings;

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    return plan_luma_histogram(&in->source, sizeof(findings));
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    GLOBAL findings *found = (GLOBAL findings *)in->workspace;
    if (step != AFTER_COUNTING) {
        count_lumas(&in->source, &found->histogram, step, x, y);
        return;
    }
    uint32_t first = 0;
    uint32_t total = 0;
    for (int bin = 0; bin < bin_count(&in->source); bin++) {
        total += found->histogram.counts[bin];
        first = first > 0 ? first : total;
        found->histogram.counts[bin] = total;
    }
    found->first = first;
    found->total = total;
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    GLOBAL const findings *found = (GLOBAL const findings *)in->workspace;
    const image *source = &in->source;
    const pixel here = inside(source, x, y);
    const float level = luma(source, here);
    if (found->first == found->total || isnan(level)) {
        return grey(level, here.a);
    }
    const uint32_t up_to = found->histogram.counts[bin_of(source, &found->histogram.limits, level)];
    return grey(source->black +
                    fsc_equalized(up_to, found->first, found->total, source->white - source->black),
                here.a);
}
