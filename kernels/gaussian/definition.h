/* gaussian, to blur or denoise
 *
 * On 8 bits, `rint(6·sigma + 1) | 1` taps in each direction. They are scaled to sum to 256 and
 * rounded from the outside in, with the error carried along. The result is rounded once:
 * `(sum + 32768) >> 16`. Deeper samples have `rint(8·sigma + 1) | 1` taps, which are summed in
 * float32. On 16 bits they are first rounded in the same way, to 65,536ths.
 *
 * OpenCV: `GaussianBlur(src, (0, 0), sigma)`
 *
 * Example: `gaussian=2` */
#include "kernels/common/sums.h"
#include "kernels/gaussian/settings.h"

#define HAS_STEPS

typedef fsc_gaussian_settings settings;

FUNCTION square square_of(GLOBAL const settings *given)
{
    const square over = {given->radius, given->weights, given->border, PREMULTIPLIED};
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
    pixel mean = mean_of_square(in, square_of(given), x, y);
    if (!has_whole_samples(&in->source)) {
        mean.a /= given->blur_of_one; /* so that what was opaque stays exactly so */
    }
    return unpremultiplied(&in->source, mean);
}
