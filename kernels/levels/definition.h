/* levels, to change tone
 *
 * `clamp((v − black) / (white − black), 0, 1) ^ (1 / gamma)` of the nominal range, for each colour.
 *
 * OpenCV: `LUT(src, table)`
 *
 * Example: `levels=1.5:black=50:white=220` */
#include "kernels/common/portable.h"
#include "kernels/levels/settings.h"

typedef fsc_levels_settings settings;

FUNCTION float adjusted(const operands *in, GLOBAL const settings *given, float value)
{
    const double share = clamped_share((value - given->black) / (given->white - given->black));
    return in_range_of(&in->result, given->gamma == 1 ? share : pow(share, 1 / given->gamma));
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    return rgba(adjusted(in, given, here.r), adjusted(in, given, here.g),
                adjusted(in, given, here.b), here.a);
}
