/* bilateral, to blur or denoise
 *
 * A mean over a disc, in which each pixel's weight is a Gaussian of its distance from the centre
 * times a Gaussian of its colour's distance, `|ΔR| + |ΔG| + |ΔB|`. Its cost grows with the disc's
 * area.
 *
 * OpenCV: `bilateralFilter(rgb, 2 * radius + 1, sigma_color, sigma_space)`, within 1
 *
 * Example: `bilateral=5:sigma_color=70` */
#include "kernels/bilateral/settings.h"
#include "kernels/common/portable.h"

typedef fsc_bilateral_settings settings;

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
            const float weight = given->space[dx * dx + dy * dy] * given->colour[(int)unlikeness];
            sum = add_scaled(sum, there, weight);
            total += weight;
        }
    }
    const float scale = 1 / total;
    return rgba(sum.r * scale, sum.g * scale, sum.b * scale, here.a);
}
