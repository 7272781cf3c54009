/* A copy. The planner uses it to apply tables that have no other pass to join. */
#include "kernels/common/portable.h"

typedef void settings;

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    return inside(&in->source, x, y);
}
