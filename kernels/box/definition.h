/* box, to blur or denoise
 *
 * The rounded mean of a square of side `2·radius + 1`: `(sum + area/2) / area` in each iteration.
 * Above radius 7, a larger square costs little more. Floats are not rounded, and devices agree on
 * them to one part in a million of the square's mean magnitude.
 *
 * OpenCV: `blur(src, (side, side))`. Above radius 81 that is rarely 1 off, so the export blurs in
 * float64 there, and on deeper samples.
 *
 * Example: `box=4` */
#include "kernels/box/settings.h"
#include "kernels/common/sums.h"

#define HAS_STEPS

typedef fsc_box_settings settings;

FUNCTION square square_of(GLOBAL const settings *given)
{
    const square over = {given->radius, 0, given->border,
                         given->premultiply ? PREMULTIPLIED : AS_STORED};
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
    const pixel mean = mean_of_square(in, square_of(given), x, y);
    return given->unpremultiply ? unpremultiplied(&in->source, mean) : mean;
}
