/* The pass of a chain that has no other, and of per-pixel stages that have none to join. */
#include "kernels/common/portable.h"

typedef void settings;

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    return inside(&in->source, x, y);
}
