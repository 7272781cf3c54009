/* invert, to change tone
 *
 * `black + white − v` for each colour.
 *
 * OpenCV: `bitwise_not(src)`
 *
 * Example: `invert` */
#include "kernels/common/portable.h"

typedef void settings;

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    const float ends = in->source.black + in->source.white;
    return rgba(ends - here.r, ends - here.g, ends - here.b, here.a);
}
