/* A filter for the engine's tests, with what no built-in one has: two inputs, and a result whose
 * size and type are not its input's. It is gain * source - weight * second, at every Nth pixel. */
#include "kernels/common/portable.h"

typedef struct settings {
    int every;
    float gain;
    float weight;
} settings;

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel first = inside(&in->source, x * given->every, y * given->every);
    const pixel second = inside(&in->second, x * given->every, y * given->every);
    const pixel scaled = add_scaled(grey(0, in->source.full), first, given->gain);
    return add_scaled(scaled, second, -given->weight);
}
