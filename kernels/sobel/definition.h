/* sobel, to find edges
 *
 * `hypot(gx, gy)` of the 3×3 Sobel derivatives. One axis gives its absolute value.
 * No edge is 0, so on signed samples the nominal range moves to start there.
 *
 * OpenCV: `Sobel(src, CV_32F, 1, 0)` and `Sobel(src, CV_32F, 0, 1)`
 *
 * Example: `sobel` */
#include "kernels/common/derivatives.h"
#include "kernels/sobel/length.h"
#include "kernels/sobel/settings.h"

typedef fsc_sobel_settings settings;

FUNCTION float edge_strength(float across, float down, fsc_axis axis)
{
    if (axis == FSC_AXIS_BOTH) {
        return fsc_length(across, down);
    }
    return fabsf(axis == FSC_AXIS_X ? across : down);
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const derivatives slope = derivatives_at(&in->source, x, y, given->border, !given->per_channel);
    return rgba(edge_strength(slope.across.r, slope.down.r, given->axis),
                edge_strength(slope.across.g, slope.down.g, given->axis),
                edge_strength(slope.across.b, slope.down.b, given->axis),
                inside(&in->source, x, y).a);
}
