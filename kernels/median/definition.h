/* median, to blur or denoise
 *
 * Each colour's median over a square of side `2·radius + 1`.
 *
 * OpenCV: `medianBlur(src, side)`
 *
 * Example: `median=2` */
#include "kernels/common/portable.h"
#include "kernels/median/settings.h"

typedef fsc_median_settings settings;

/* For each colour, how many of the square's values are below `limit`. */
FUNCTION pixel count_below(const image *source, int x, int y, int radius, pixel limit)
{
    pixel count = {0, 0, 0, 0};
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            const pixel value = at(source, x + dx, y + dy, FSC_BORDER_REPLICATE);
            count.r += (float)(value.r < limit.r);
            count.g += (float)(value.g < limit.g);
            count.b += (float)(value.b < limit.b);
        }
    }
    return count;
}

/* The median is the highest level that fewer than half of the values are below. It is found by
 * bisection, which needs no room to sort in. */
FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const int side = 2 * given->radius + 1;
    const float half_area = (float)(side * side) / 2;
    pixel median = grey(0, inside(&in->source, x, y).a);
    for (int bit = 128; bit > 0; bit /= 2) {
        const float rise = (float)bit;
        const pixel trial = rgba(median.r + rise, median.g + rise, median.b + rise, median.a);
        const pixel below = count_below(&in->source, x, y, given->radius, trial);
        median.r = below.r < half_area ? trial.r : median.r;
        median.g = below.g < half_area ? trial.g : median.g;
        median.b = below.b < half_area ? trial.b : median.b;
    }
    return median;
}
