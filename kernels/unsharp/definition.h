/* unsharp, to sharpen
 *
 * `fmaf(src, 1 + amount, blur · −amount)` in float32, where `blur` is `gaussian`'s, with no
 * weighting by alpha.
 *
 * OpenCV: `addWeighted(src, 1 + amount, GaussianBlur(src, (0, 0), sigma), -amount, 0)`
 *
 * Example: `unsharp=2` */
#include "kernels/common/sums.h"
#include "kernels/gaussian/settings.h"

#define HAS_STEPS

typedef fsc_gaussian_settings settings;

FUNCTION square square_of(GLOBAL const settings *given)
{
    const square over = {given->radius, given->weights, given->border, AS_STORED};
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
    const pixel blur = mean_of_square(in, square_of(given), x, y);
    return rgba(fmaf(here.r, given->source_weight, blur.r * given->blur_weight),
                fmaf(here.g, given->source_weight, blur.g * given->blur_weight),
                fmaf(here.b, given->source_weight, blur.b * given->blur_weight), here.a);
}
