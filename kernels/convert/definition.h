/* convert, to change depth
 *
 * Scales the nominal range to the new type's: 0–255, 0–65,535 or 0–1. Linear light is encoded as
 * sRGB when it becomes whole numbers. JSON takes `16` or `"16"`.
 *
 * NumPy: `(src - black) * new_white / (white - black)`, in float64
 *
 * Example: `convert=16` */
#include "kernels/common/portable.h"

/* The planner also uses this kernel between layouts, with the same range at both ends. */
typedef void settings;

FUNCTION double encoded_as_srgb(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

FUNCTION float converted(const image *from, const image *to, float value)
{
    const fsc_range before = {from->black, from->white};
    const fsc_range after = {to->black, to->white};
    const fsc_range unit = {0, 1};
    if (from->linear && !to->linear) {
        return in_range_of(to, encoded_as_srgb(clamped_share(fsc_rescale(value, before, unit))));
    }
    if (from->black == to->black && from->white == to->white) {
        return value;
    }
    const double scaled = fsc_rescale(value, before, after);
    return (float)(has_whole_samples(to) ? rint(scaled) : scaled);
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const image *from = &in->source;
    const pixel here = inside(from, x, y);
    const float red = converted(from, &in->result, here.r);
    return from->channels == 1 ? grey(red, here.a)
                               : rgba(red, converted(from, &in->result, here.g),
                                      converted(from, &in->result, here.b), here.a);
}
