/* grayscale, to change tone
 *
 * The luma.
 *
 * OpenCV: `cvtColor(src, COLOR_RGB2GRAY)`
 *
 * Example: `grayscale` */
#include "kernels/common/portable.h"

typedef void settings;

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    return grey(luma(&in->source, here), here.a);
}
