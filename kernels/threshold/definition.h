/* threshold, to make a mask
 *
 * White where the luma is above the level, and black elsewhere; `inverse` swaps the two. The other
 * modes make no mask, but grey of the input's type: `to_zero` keeps the luma where it is above the
 * level and is black elsewhere, and `truncate` lowers it to the level.
 *
 * Otsu's level suits a histogram with two peaks. It is the first that maximises the variance
 * between the two classes, and black on a flat image. The triangle's suits one peak with a tail,
 * such as a few bright spots on a dark ground. It is where the tail lies furthest under a line from
 * the peak to the tail's end. Past 8 bits it uses 256 bins from the least luma to the greatest.
 *
 * OpenCV: `threshold(luma, level, 255, mode)`, with `THRESH_OTSU` or `THRESH_TRIANGLE` if asked
 *
 * Example: `threshold=otsu=true` */
#include "kernels/common/luma_bins.h"
#include "kernels/threshold/otsu.h"
#include "kernels/threshold/settings.h"
#include "kernels/threshold/triangle.h"

#define HAS_STEPS

typedef fsc_threshold_settings settings;

typedef struct findings {
    luma_histogram histogram;
    uint32_t coarse_counts[FSC_TRIANGLE_BINS];
    float level;
} findings;

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    return given->choice == FSC_LEVEL_GIVEN ? no_steps()
                                            : plan_luma_histogram(&in->source, sizeof(findings));
}

/* The greatest luma that falls in a bin or below it. For floats, a bisection over their keys. */
FUNCTION float top_of_bin(const image *source, GLOBAL const extremes *limits, int bin)
{
    if (has_whole_samples(source)) {
        return (float)bin;
    }
    uint32_t within = ~limits->inverted_least - 1;
    uint32_t beyond = limits->greatest + 1;
    while (beyond - within > 1) {
        const uint32_t middle = within + (beyond - within) / 2;
        if (bin_of(source, limits, fsc_float_of_key(middle)) <= bin) {
            within = middle;
        } else {
            beyond = middle;
        }
    }
    /* Just below +0 comes -0, which is not less. */
    const bool ties_with_least = bin < 0 && fsc_float_of_key(within) == 0;
    return fsc_float_of_key(within - ties_with_least);
}

/* The first of the histogram's bins that falls in a coarse one. Those from `first` to `last` are
 * occupied. */
FUNCTION int start_of_coarse(const image *source, int coarse, int first, int last)
{
    const int span = has_whole_samples(source) ? last - first : MOST_BINS;
    return coarse < FSC_TRIANGLE_BINS
               ? first + (coarse * span + FSC_TRIANGLE_BINS - 1) / FSC_TRIANGLE_BINS
               : last + 1;
}

FUNCTION void gather_coarse_bin(const image *source, GLOBAL findings *found, int coarse, int first,
                                int last)
{
    const int start = start_of_coarse(source, coarse, first, last);
    found->coarse_counts[coarse] = total_of(
        found->histogram.counts + start, start_of_coarse(source, coarse + 1, first, last) - start);
}

FUNCTION float coarse_triangle_level(const image *source, GLOBAL const findings *found, int first,
                                     int last)
{
    const int first_above = fsc_triangle_level(found->coarse_counts) + 1;
    return top_of_bin(source, &found->histogram.limits,
                      start_of_coarse(source, first_above, first, last) - 1);
}

/* Past 8 bits the histogram is gathered into the triangle's coarser bins. Some count is not 0. */
FUNCTION float triangle_level(const image *source, GLOBAL findings *found)
{
    GLOBAL const uint32_t *counts = found->histogram.counts;
    if (source->sample == FSC_SAMPLE_U8) {
        return (float)fsc_triangle_level(counts);
    }
    int first = 0;
    int last = MOST_BINS - 1;
    while (counts[first] == 0) {
        first++;
    }
    while (counts[last] == 0) {
        last--;
    }
    if (first == last) {
        return source->black;
    }
    for (int coarse = 0; coarse < FSC_TRIANGLE_BINS; coarse++) {
        gather_coarse_bin(source, found, coarse, first, last);
    }
    return coarse_triangle_level(source, found, first, last);
}

FUNCTION float level_without_data(const image *source)
{
    return has_whole_samples(source) ? 0 : INFINITY;
}

FUNCTION float chosen_level(const image *source, int choice, GLOBAL findings *found)
{
    GLOBAL const extremes *limits = &found->histogram.limits;
    const int bins = bin_count(source);
    const uint32_t total = total_of(found->histogram.counts, bins);
    if (total == 0) {
        return level_without_data(source);
    }
    if (fsc_float_of_key(~limits->inverted_least) == fsc_float_of_key(limits->greatest)) {
        return source->black; /* flat floats */
    }
    return choice == FSC_LEVEL_BY_TRIANGLE
               ? triangle_level(source, found)
               : top_of_bin(source, limits, fsc_otsu_level(found->histogram.counts, bins, total));
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    GLOBAL findings *found = (GLOBAL findings *)in->workspace;
    if (step == AFTER_COUNTING) {
        found->level = chosen_level(&in->source, given->choice, found);
    } else {
        count_lumas(&in->source, &found->histogram, step, x, y);
    }
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    GLOBAL const findings *found = (GLOBAL const findings *)in->workspace;
    const pixel here = inside(&in->source, x, y);
    const float level = given->choice == FSC_LEVEL_GIVEN ? given->level : found->level;
    return grey(fsc_thresholded(given->mode, luma(&in->source, here), level, in->result.black,
                                in->result.white),
                here.a);
}
