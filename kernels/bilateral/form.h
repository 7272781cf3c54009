/* bilateral on 8 bits, as a fast form. FSC_VARIANT is the radius, so the disc's shape is known when
 * it is compiled, and each column's border is worked out once. */
#include "kernels/bilateral/settings.h"
#include "kernels/common/forms/keys.h"

typedef fsc_bilateral_settings settings;

enum { RADIUS = FSC_VARIANT };

FUNCTION fsc_form_schedule plan_form(const operands *in, GLOBAL const settings *given,
                                     form_facts facts)
{
    const image *source = &in->source;
    const fsc_form_schedule schedule = {given->radius, 0, {{source->width, source->height}}};
    return facts.plain_bytes && folds_once(source, given->radius, given->border) ? schedule
                                                                                 : declined();
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    const image *source = &in->source;
    const pixel here = pixel_inside(source, x, y);
    int columns[2 * RADIUS + 1];
    UNROLLED
    for (int dx = -RADIUS; dx <= RADIUS; dx++) {
        columns[RADIUS + dx] = folded(x + dx, source->width, given->border);
    }
    pixel sum = {0, 0, 0, 0};
    float total = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++) {
        const int row = folded(y + dy, source->height, given->border);
        UNROLLED
        for (int dx = -RADIUS; dx <= RADIUS; dx++) {
            if (dx * dx + dy * dy <= RADIUS * RADIUS) {
                const pixel there = pixel_inside(source, columns[RADIUS + dx], row);
                const float unlikeness =
                    fabsf(there.r - here.r) + fabsf(there.g - here.g) + fabsf(there.b - here.b);
                const float weight =
                    given->space[dx * dx + dy * dy] * given->colour[whole_of_float(unlikeness)];
                sum = add_scaled(sum, there, weight);
                total += weight;
            }
        }
    }
    const float scale = 1 / total;
    put_pixel(in, x, y, rgba(sum.r * scale, sum.g * scale, sum.b * scale, here.a));
}
