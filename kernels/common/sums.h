/* Weighted sums over a square, for the definitions that blur. Each row's sum is taken once, in a
 * step of its own, so a pixel costs twice the side and not its square. Portable. */
#ifndef FSC_KERNELS_COMMON_SUMS_H
#define FSC_KERNELS_COMMON_SUMS_H

#include "kernels/common/portable.h"

typedef enum reading { AS_STORED, PREMULTIPLIED, AS_LUMA } reading;

/* The pixel at (dx, dy) from the centre has the weight taps[radius + dx] * taps[radius + dy]. */
typedef struct square {
    int radius;
    GLOBAL const uint8_t *taps; /* or 0, for weights that are all 1 */
    fsc_border border;
    reading read;
} square;

typedef struct sums {
    uint32_t r, g, b, a;
} sums;

FUNCTION sums add_weighted(sums total, sums value, square over, int offset)
{
    const uint32_t weight = over.taps ? over.taps[over.radius + offset] : 1;
    const sums added = {total.r + weight * value.r, total.g + weight * value.g,
                        total.b + weight * value.b, total.a + weight * value.a};
    return added;
}

FUNCTION sums read_term(const image *source, int x, int y, square over)
{
    const pixel stored = at(source, x, y, over.border);
    const pixel value = over.read == AS_LUMA ? grey(luma(source, stored), stored.a) : stored;
    sums term = {(uint32_t)value.r, (uint32_t)value.g, (uint32_t)value.b, (uint32_t)value.a};
    if (over.read == PREMULTIPLIED) {
        term.r = fsc_premultiply(term.r, term.a);
        term.g = fsc_premultiply(term.g, term.a);
        term.b = fsc_premultiply(term.b, term.a);
    }
    return term;
}

FUNCTION fsc_schedule plan_row_sums(const operands *in)
{
    const fsc_schedule schedule = {pixel_count(&in->source) * sizeof(sums),
                                   {{in->source.width, in->source.height}}};
    return schedule;
}

FUNCTION void sum_row(const operands *in, square over, int x, int y)
{
    sums total = {0, 0, 0, 0};
    for (int dx = -over.radius; dx <= over.radius; dx++) {
        total = add_weighted(total, read_term(&in->source, x + dx, y, over), over, dx);
    }
    ((GLOBAL sums *)in->workspace)[index_of(&in->source, x, y)] = total;
}

/* The sum over the square, divided by its weight and rounded, with halves going up. */
FUNCTION pixel mean_of_square(const operands *in, square over, int x, int y)
{
    GLOBAL const sums *rows = (GLOBAL const sums *)in->workspace;
    sums total = {0, 0, 0, 0};
    for (int dy = -over.radius; dy <= over.radius; dy++) {
        const int row = fsc_border_index(y + dy, in->source.height, over.border);
        total = add_weighted(total, rows[index_of(&in->source, x, row)], over, dy);
    }
    const uint32_t side = over.taps ? 256 : 2 * (uint32_t)over.radius + 1;
    const uint32_t weight = side * side;
    const sums mean = {(total.r + weight / 2) / weight, (total.g + weight / 2) / weight,
                       (total.b + weight / 2) / weight, (total.a + weight / 2) / weight};
    return rgba((float)mean.r, (float)mean.g, (float)mean.b, (float)mean.a);
}

FUNCTION pixel unpremultiplied(pixel value)
{
    const uint32_t alpha = (uint32_t)value.a;
    return rgba((float)fsc_unpremultiply((uint32_t)value.r, alpha),
                (float)fsc_unpremultiply((uint32_t)value.g, alpha),
                (float)fsc_unpremultiply((uint32_t)value.b, alpha), value.a);
}

#endif
