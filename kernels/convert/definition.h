/* convert, to change depth
 *
 * Scales the nominal range to the new type's: 0–255, 0–65,535 or 0–1. Linear light is encoded as
 * sRGB when it becomes whole numbers. JSON takes `16` or `"16"`.
 *
 * NumPy: `(src - black) * new_white / (white - black)`, in float64
 *
 * Example: `convert=16` */
#include "kernels/convert/conversion.h"

/* The planner also uses this kernel between layouts, with the same range at both ends. */
typedef void settings;

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const image *from = &in->source;
    const pixel here = inside(from, x, y);
    const float red = converted(from, &in->result, here.r);
    return from->channels == 1 ? grey(red, here.a)
                               : rgba(red, converted(from, &in->result, here.g),
                                      converted(from, &in->result, here.b), here.a);
}
