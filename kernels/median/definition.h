/* median, to blur or denoise
 *
 * Each colour's median over a square of side `2·radius + 1`. NaN sorts above infinity.
 *
 * OpenCV: `medianBlur(src, side)`. On deeper samples that stops at radius 2, and beyond it
 * this is SciPy's `ndimage.median_filter(src, side, mode="nearest")`.
 *
 * Example: `median=2` */
#include "kernels/common/portable.h"
#include "kernels/median/settings.h"

typedef fsc_median_settings settings;

/* A whole number for each colour, which sorts as the colour does. */
typedef struct keys {
    uint32_t r, g, b;
} keys;

FUNCTION uint32_t key_of(const image *of, float value)
{
    return has_whole_samples(of) ? (uint32_t)value : fsc_order_key(value);
}

FUNCTION float value_of(const image *of, uint32_t key)
{
    return has_whole_samples(of) ? (float)key : fsc_float_of_key(key);
}

/* For each colour, how many of the square's keys are below `limit`. */
FUNCTION keys count_below(const image *source, int x, int y, int radius, keys limit)
{
    keys count = {0, 0, 0};
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            const pixel value = at(source, x + dx, y + dy, FSC_BORDER_REPLICATE);
            count.r += key_of(source, value.r) < limit.r;
            count.g += key_of(source, value.g) < limit.g;
            count.b += key_of(source, value.b) < limit.b;
        }
    }
    return count;
}

/* The median is the highest key that fewer than half of the keys are below. It is found by
 * bisection, which needs no room to sort in. */
FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const image *source = &in->source;
    const uint32_t side = 2 * (uint32_t)given->radius + 1;
    const uint32_t half_area = side * side / 2;
    keys median = {0, 0, 0};
    for (uint32_t bit = 1U << (8 * fsc_sample_bytes(source->sample) - 1); bit > 0; bit /= 2) {
        const keys trial = {median.r | bit, median.g | bit, median.b | bit};
        const keys below = count_below(source, x, y, given->radius, trial);
        median.r = below.r <= half_area ? trial.r : median.r;
        median.g = below.g <= half_area ? trial.g : median.g;
        median.b = below.b <= half_area ? trial.b : median.b;
    }
    return rgba(value_of(source, median.r), value_of(source, median.g), value_of(source, median.b),
                inside(source, x, y).a);
}
