/* range, to make a mask
 *
 * White where the luma is from `low` to `high`, both included. They are in the image's own units,
 * and the one that is left out sets no limit.
 *
 * OpenCV: `inRange(luma, low, high)`
 *
 * Example: `range=80:160` */
#include "kernels/common/portable.h"

typedef struct settings {
    float low;
    float high;
} settings;

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    const float level = luma(&in->source, here);
    return black_or_white(in, level >= given->low && level <= given->high, here.a);
}
