/* normalize, to change tone
 *
 * Stretches each colour so that `low` becomes black and `high` white, and clips what lies beyond.
 * They are percentiles of all the colour samples that are data, or else values in the image's own
 * units. Where the two percentiles are equal, only what is above them is white, so a flat image is
 * black.
 *
 * NumPy: `np.percentile(src, [low, high], method="lower")` gives the limits
 *
 * Example: `normalize=5:95` */
#include "kernels/normalize/settings.h"
#include "kernels/percentiles/selection.h"

#define HAS_STEPS

typedef fsc_normalize_settings settings;

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    return given->by_value ? no_steps() : plan_selection(&in->source);
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    select_step(in, &given->percentiles, step, x, y);
}

FUNCTION float stretched(const image *to, float value, double low, double high)
{
    return in_range_of(to, value == low ? 0 : clamped_share((value - low) / fabs(high - low)));
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const double low = given->by_value ? given->low : percentile(in, 0);
    const double high = given->by_value ? given->high : percentile(in, 1);
    const pixel here = inside(&in->source, x, y);
    return rgba(stretched(&in->result, here.r, low, high),
                stretched(&in->result, here.g, low, high),
                stretched(&in->result, here.b, low, high), here.a);
}
