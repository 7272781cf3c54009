/* resize, to change geometry
 *
 * Give both sides, or one to keep the shape, or neither and a `scale`. `area` is the one for
 * shrinking, since every pixel counts. `nearest` copies samples exactly, so it suits masks and
 * labels. The others weight colour by alpha, and a NaN spoils only the pixels in which it has
 * weight.
 *
 * OpenCV: `resize(src, (width, height), interpolation=...)`. `area` and `cubic` are within 1 of it.
 *
 * Example: `resize=scale=0.5:method=area` */
#include "kernels/common/alpha.h"
#include "kernels/resize/taps.h"

typedef fsc_resize_settings settings;

FUNCTION pixel term(const image *source, GLOBAL const settings *given, int x, int y)
{
    const pixel value = at(source, x, y, FSC_BORDER_REPLICATE);
    return given->weigh ? premultiplied(source, value) : value;
}

FUNCTION float mixed(const image *of, GLOBAL const settings *given, fsc_pair across, fsc_pair down,
                     float top_left, float top_right, float bottom_left, float bottom_right)
{
    if (of->sample == FSC_SAMPLE_U8) {
        return (float)fsc_mix_down(
            fsc_mix_across((uint32_t)top_left, (uint32_t)top_right, across.weights),
            fsc_mix_across((uint32_t)bottom_left, (uint32_t)bottom_right, across.weights),
            down.weights);
    }
    const float value = fsc_blend_square(top_left, top_right, bottom_left, bottom_right,
                                         across.share, down.share, !has_whole_samples(of));
    return has_whole_samples(of) ? value + fsc_resize_tie_break(given->halved) : value;
}

FUNCTION pixel mix_of_pairs(const image *source, GLOBAL const settings *given, int x, int y)
{
    const fsc_pair across = fsc_resize_pair(given->across, x, true);
    const fsc_pair down = fsc_resize_pair(given->down, y, false);
    const pixel p = term(source, given, across.first, down.first);
    const pixel q = term(source, given, across.second, down.first);
    const pixel r = term(source, given, across.first, down.second);
    const pixel s = term(source, given, across.second, down.second);
    return rgba(mixed(source, given, across, down, p.r, q.r, r.r, s.r),
                mixed(source, given, across, down, p.g, q.g, r.g, s.g),
                mixed(source, given, across, down, p.b, q.b, r.b, s.b),
                mixed(source, given, across, down, p.a, q.a, r.a, s.a));
}

FUNCTION pixel add_tap(pixel sum, pixel value, float weight)
{
    sum.a = fmaf(value.a, weight, sum.a);
    return add_scaled(sum, value, weight);
}

/* Down each column, and then across: tuned code must keep that order. The weights sum only nearly
 * to 1, so what is opaque throughout is set to be so. */
FUNCTION pixel sum_of_taps(const image *source, GLOBAL const settings *given, int x, int y)
{
    const fsc_taps across = fsc_resize_taps(given->across, x);
    const fsc_taps down = fsc_resize_taps(given->down, y);
    bool opaque = true;
    pixel total = grey(0, 0);
    for (int dx = 0; dx < across.count; dx++) {
        pixel column = grey(0, 0);
        for (int dy = 0; dy < down.count; dy++) {
            const pixel value = term(source, given, across.first + dx, down.first + dy);
            column = add_tap(column, value, fsc_tap_weight(down, dy));
            opaque = opaque && value.a == source->full;
        }
        total = add_tap(total, column, fsc_tap_weight(across, dx));
    }
    total.a = opaque ? source->full : total.a;
    return total;
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const image *source = &in->source;
    pixel value = fsc_resize_mixes_pairs(given->across.method) ? mix_of_pairs(source, given, x, y)
                                                               : sum_of_taps(source, given, x, y);
    if (given->weigh) { /* a cubic's alpha may overshoot, either way */
        value.a = value.a < 0 ? 0 : value.a;
        value = unpremultiplied(source, storable_pixel(source, value));
        value.a = value.a > source->full ? source->full : value.a;
    }
    return value;
}
