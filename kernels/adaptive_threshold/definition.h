/* adaptive_threshold, to make a mask
 *
 * White where the luma is above `mean − offset`. It suits uneven light. The mean is `box`'s, or is
 * weighted by OpenCV's Gaussian for that square, whose sigma is `0.3·radius + 0.5`. On 8 bits the
 * Gaussian is summed in integers, where OpenCV uses floats, so a pixel one level or less from its
 * limit may fall the other way.
 *
 * OpenCV: `adaptiveThreshold(luma, 255, method, THRESH_BINARY, side, offset)`
 *
 * Example: `adaptive_threshold=7:offset=10` */
#include "kernels/adaptive_threshold/settings.h"
#include "kernels/common/sums.h"

#define HAS_STEPS

typedef fsc_adaptive_settings settings;

FUNCTION square square_of(GLOBAL const settings *given)
{
    const square over = {given->radius, 0, FSC_BORDER_REPLICATE, AS_LUMA};
    return over;
}

/* These two sum whole taps in doubles, so that a flat area is exactly its own mean. */
FUNCTION float gaussian_along_row(const image *source, GLOBAL const settings *given, int x, int y)
{
    double total = 0;
    for (int dx = -given->radius; dx <= given->radius; dx++) {
        const pixel value = at(source, x + dx, y, FSC_BORDER_REPLICATE);
        total += (double)given->taps[given->radius + dx] * luma(source, value);
    }
    const double mean = total / given->tap_total;
    const int steps = 1 << FSC_ROW_MEAN_BITS;
    return (float)(source->sample == FSC_SAMPLE_U8 ? floor(mean * steps + 0.5) / steps : mean);
}

FUNCTION float gaussian_of_square(const operands *in, GLOBAL const settings *given, int x, int y)
{
    GLOBAL const float *row_means = (GLOBAL const float *)in->workspace;
    double total = 0;
    for (int dy = -given->radius; dy <= given->radius; dy++) {
        const int row = fsc_border_index(y + dy, in->source.height, FSC_BORDER_REPLICATE);
        total += (double)given->taps[given->radius + dy] * row_means[index_of(&in->source, x, row)];
    }
    const double mean = total / given->tap_total;
    return (float)(has_whole_samples(&in->source) ? floor(mean + 0.5) : mean);
}

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    fsc_schedule schedule = plan_row_sums(in);
    if (given->gaussian) {
        schedule.workspace_bytes = pixel_count(&in->source) * sizeof(float);
    }
    return schedule;
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    if (given->gaussian) {
        GLOBAL float *row_means = (GLOBAL float *)in->workspace;
        row_means[index_of(&in->source, x, y)] = gaussian_along_row(&in->source, given, x, y);
    } else {
        sum_row(in, square_of(given), x, y);
    }
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    const float mean = given->gaussian ? gaussian_of_square(in, given, x, y)
                                       : mean_of_square(in, square_of(given), x, y).r;
    return black_or_white(in, luma(&in->source, here) > mean - given->offset, here.a);
}
