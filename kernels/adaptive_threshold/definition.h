/* adaptive_threshold, to make a mask
 *
 * White where the luma is above `mean − offset`, the mean being `box`'s. It suits uneven light.
 *
 * OpenCV: `adaptiveThreshold(luma, 255, ADAPTIVE_THRESH_MEAN_C, THRESH_BINARY, side, offset)`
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

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    return plan_row_sums(in);
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    sum_row(in, square_of(given), x, y);
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    const float limit = mean_of_square(in, square_of(given), x, y).r - given->offset;
    return black_or_white(in, luma(&in->source, here) > limit, here.a);
}
