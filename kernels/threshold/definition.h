/* threshold, to make a mask
 *
 * White where the luma is above the level, and black elsewhere. Otsu's level is the first that
 * maximises the variance between the two classes, and black on a flat image.
 *
 * OpenCV: `threshold(luma, level, 255, THRESH_BINARY)`, with `THRESH_OTSU` if asked
 *
 * Example: `threshold=otsu=true` */
#include "kernels/common/luma_bins.h"
#include "kernels/threshold/otsu.h"
#include "kernels/threshold/settings.h"

#define HAS_STEPS

typedef fsc_threshold_settings settings;

typedef struct findings {
    luma_histogram histogram;
    int last_black_bin;
} findings;

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    return given->otsu ? plan_luma_histogram(&in->source, sizeof(findings)) : no_steps();
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    GLOBAL findings *found = (GLOBAL findings *)in->workspace;
    if (step != AFTER_COUNTING) {
        count_lumas(&in->source, &found->histogram, step, x, y);
        return;
    }
    const int bins = bin_count(&in->source);
    const uint32_t total = total_of(found->histogram.counts, bins);
    found->last_black_bin = total > 0 ? fsc_otsu_level(found->histogram.counts, bins, total) : 0;
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    GLOBAL const findings *found = (GLOBAL const findings *)in->workspace;
    const pixel here = inside(&in->source, x, y);
    const float level = luma(&in->source, here);
    if (!given->otsu) {
        return black_or_white(in, level > given->level, here.a);
    }
    GLOBAL const extremes *limits = &found->histogram.limits;
    const bool flat_floats = ~limits->inverted_least == limits->greatest;
    const bool above = flat_floats ? level > in->source.black
                                   : bin_of(&in->source, limits, level) > found->last_black_bin;
    return black_or_white(in, above, here.a);
}
