/* levels, to change tone
 *
 * `rint(255 · clamp((v − black) / (white − black), 0, 1) ^ (1 / gamma))` for each colour.
 *
 * OpenCV: `LUT(src, table)`
 *
 * Example: `levels=1.5:black=50:white=220` */
#include "kernels/common/portable.h"
#include "kernels/levels/settings.h"

typedef fsc_levels_settings settings;

FUNCTION float adjusted(float value, GLOBAL const settings *given)
{
    const double share = (value - given->black) / (given->white - given->black);
    return (float)rint(255 * pow(fmin(fmax(share, 0.0), 1.0), 1 / given->gamma));
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    return rgba(adjusted(here.r, given), adjusted(here.g, given), adjusted(here.b, given), here.a);
}
