/* bilateral, to blur or denoise
 *
 * A mean over a disc, in which each pixel's weight is a Gaussian of its distance from the centre
 * times a Gaussian of its colour's distance, `|ΔR| + |ΔG| + |ΔB|`. Its cost grows with the disc's
 * area. A pixel that is NaN or infinite stays as it is, and has no weight for its neighbours.
 *
 * OpenCV: `bilateralFilter(rgb, 2 * radius + 1, sigma_color, sigma_space)`, within 1
 *
 * Example: `bilateral=5:sigma_color=70` */
#include "kernels/bilateral/settings.h"
#include "kernels/common/portable.h"

typedef fsc_bilateral_settings settings;

/* exp(-x * x / 2), from products and sums alone, since devices' own exp functions differ. It is a
 * power of two times the series for what remains. NaN gives 0. */
FUNCTION float bell(float x)
{
    const float power = -0.72134752F * x * x; /* of two: the factor is log2(e) / 2 */
    if (!(power > -64)) {
        return 0;
    }
    const float whole = rintf(power);
    const float rest = (power - whole) * 0.69314718F;
    const float factors[] = {1.0F / 720, 1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1, 1};
    float series = 0;
    for (int term = 0; term < 7; term++) {
        series = series * rest + factors[term];
    }
    const float weight = series * fsc_float_of_bits((uint32_t)(whole + 127) << 23);
    return weight < (float)FSC_LEAST_WEIGHT ? 0 : weight;
}

/* Float sums depend on their order, so tuned code must keep this one. */
FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const int radius = given->radius;
    const pixel here = inside(&in->source, x, y);
    pixel sum = {0, 0, 0, 0};
    float total = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            if (dx * dx + dy * dy > radius * radius) {
                continue;
            }
            const pixel there = at(&in->source, x + dx, y + dy, given->border);
            const float unlikeness =
                fabsf(there.r - here.r) + fabsf(there.g - here.g) + fabsf(there.b - here.b);
            const float likeness = in->source.sample == FSC_SAMPLE_U8
                                       ? given->colour[(int)unlikeness]
                                       : bell(unlikeness * given->per_sigma);
            const float weight = given->space[dx * dx + dy * dy] * likeness;
            sum = weight > 0 ? add_scaled(sum, there, weight) : sum;
            total += weight;
        }
    }
    const float scale = 1 / total;
    return total > 0 ? rgba(sum.r * scale, sum.g * scale, sum.b * scale, here.a) : here;
}
