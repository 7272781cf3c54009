/* Weighted sums over a square, for the definitions that blur. Each row's sum is taken once, in a
 * step of its own, so a pixel costs twice the side and not its square. Portable. */
#ifndef FSC_KERNELS_COMMON_SUMS_H
#define FSC_KERNELS_COMMON_SUMS_H

#include "kernels/common/alpha.h"

typedef enum reading { AS_STORED, PREMULTIPLIED, AS_LUMA } reading;

/* The pixel at (dx, dy) from the centre has the weight weights[radius + dx] * weights[radius + dy].
 */
typedef struct square {
    int radius;
    GLOBAL const float *weights; /* or 0, for a plain mean */
    fsc_border border;
    reading read;
} square;

/* Along a row or a column. A weighted sum is rounded to a float at each term, in the order of the
 * pixels, and tuned code must keep that order. On 8 bits both kinds are exact, as a plain sum is on
 * 16. */
typedef struct sums {
    double r, g, b, a;
} sums;

FUNCTION double add_term(double total, float value, square over, int offset)
{
    return over.weights ? fmaf(value, over.weights[over.radius + offset], (float)total)
                        : total + value;
}

FUNCTION sums add_pixel(sums total, pixel value, square over, int offset)
{
    const sums added = {
        add_term(total.r, value.r, over, offset), add_term(total.g, value.g, over, offset),
        add_term(total.b, value.b, over, offset), add_term(total.a, value.a, over, offset)};
    return added;
}

FUNCTION pixel read_term(const image *source, int x, int y, square over)
{
    const pixel value = at(source, x, y, over.border);
    if (over.read == PREMULTIPLIED) {
        return premultiplied(source, value);
    }
    return over.read == AS_LUMA ? grey(luma(source, value), value.a) : value;
}

FUNCTION fsc_schedule plan_row_sums(const operands *in)
{
    const fsc_schedule schedule = {pixel_count(&in->source) * sizeof(pixel),
                                   {{in->source.width, in->source.height}}};
    return schedule;
}

/* What a row's plain sum of floats is divided by at once, so that a float can hold it. */
FUNCTION int row_divisor(const image *of, square over)
{
    return over.weights || has_whole_samples(of) ? 1 : 2 * over.radius + 1;
}

FUNCTION void sum_row(const operands *in, square over, int x, int y)
{
    sums total = {0, 0, 0, 0};
    for (int dx = -over.radius; dx <= over.radius; dx++) {
        total = add_pixel(total, read_term(&in->source, x + dx, y, over), over, dx);
    }
    const int divisor = row_divisor(&in->source, over);
    ((GLOBAL pixel *)in->workspace)[index_of(&in->source, x, y)] =
        rgba((float)(total.r / divisor), (float)(total.g / divisor), (float)(total.b / divisor),
             (float)(total.a / divisor));
}

/* Whole samples are rounded with halves going up, but for a weighted mean of 16 bits. */
FUNCTION float mean_of_sum(const image *of, double total, square over)
{
    const int side = 2 * over.radius + 1;
    const int terms = side * side / row_divisor(of, over);
    const double mean = over.weights ? total : total / terms;
    if (!has_whole_samples(of)) {
        return (float)mean;
    }
    return (float)(over.weights && of->sample == FSC_SAMPLE_U16 ? rint(mean) : floor(mean + 0.5));
}

FUNCTION pixel mean_of_square(const operands *in, square over, int x, int y)
{
    const image *source = &in->source;
    GLOBAL const pixel *rows = (GLOBAL const pixel *)in->workspace;
    sums total = {0, 0, 0, 0};
    for (int dy = -over.radius; dy <= over.radius; dy++) {
        const int row = fsc_border_index(y + dy, source->height, over.border);
        total = add_pixel(total, rows[index_of(source, x, row)], over, dy);
    }
    return rgba(mean_of_sum(source, total.r, over), mean_of_sum(source, total.g, over),
                mean_of_sum(source, total.b, over), mean_of_sum(source, total.a, over));
}

#endif
