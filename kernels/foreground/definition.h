/* Makes an 8-bit mask of any image, for tuned code that looks for objects only in such masks. */
#include "kernels/objects/components.h"

typedef void settings;

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    return black_or_white(in, is_foreground(&in->source, x, y), inside(&in->source, x, y).a);
}
