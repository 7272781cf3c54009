/* fsc_frame_percentiles. The result is a row of two floats. */
#include "kernels/percentiles/selection.h"

#define HAS_STEPS

typedef fsc_percentile_settings settings;

FUNCTION fsc_schedule plan_steps(const operands *in, GLOBAL const settings *given)
{
    return plan_selection(&in->source);
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    select_step(in, given, step, x, y);
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    return grey(percentile(in, x), 0);
}
