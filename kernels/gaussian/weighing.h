/* The weighted sums of the fast forms of gaussian and unsharp. Each load serves a whole run, and
 * each sum keeps the definition's order. Portable.
 *
 * The includer defines terms_inside and put_terms, as common/forms/separable.h declares them. */
#ifndef FSC_KERNELS_GAUSSIAN_WEIGHING_H
#define FSC_KERNELS_GAUSSIAN_WEIGHING_H

#include "kernels/common/forms/keys.h"
#include "kernels/gaussian/settings.h"

typedef fsc_gaussian_settings settings;
typedef pixel terms;

#include "kernels/common/forms/separable.h"

enum { LARGEST_STENCIL_RADIUS = 3 };

FUNCTION pixel add_weighted(pixel total, pixel value, float weight)
{
    total.a = fmaf(value.a, weight, total.a);
    return add_scaled(total, value, weight);
}

/* On 8 bits a row's sum is a whole number of 256ths. */
FUNCTION uint32_t kept_of_sum(float sum)
{
    const fsc_float_bits exact = {sum};
    return SOURCE_IS_BYTES ? whole_of_float(sum * 256) : exact.bits;
}

FUNCTION float sum_of_kept(uint32_t kept)
{
    return SOURCE_IS_BYTES ? float_of_whole(kept) * (1.0F / 256) : fsc_float_of_bits(kept);
}

FUNCTION keys kept_of_terms(GLOBAL const settings *given, terms row)
{
    const keys kept = {
        {kept_of_sum(row.r), kept_of_sum(row.g), kept_of_sum(row.b), kept_of_sum(row.a)}};
    return kept;
}

FUNCTION terms terms_of_kept(GLOBAL const settings *given, keys kept)
{
    return rgba(sum_of_kept(kept.of[0]), sum_of_kept(kept.of[1]), sum_of_kept(kept.of[2]),
                sum_of_kept(kept.of[ALPHA]));
}

FUNCTION terms filter_window(GLOBAL const settings *given, const terms window[SIDE])
{
    pixel total = grey(0, 0);
    UNROLLED
    for (int tap = 0; tap < SIDE; tap++) {
        total = add_weighted(total, window[tap], given->weights[tap]);
    }
    return total;
}

/* The ring holds the pixel that the current tap weighs for each result. Taps are taken a run at a
 * time, so that every place in the ring is a constant. */
FUNCTION void filter_run(const operands *in, GLOBAL const settings *given, line along,
                         terms results[RUN])
{
    const int taps = 2 * along.radius + 1;
    pixel ring[RUN];
    UNROLLED
    for (int index = 0; index < RUN; index++) {
        results[index] = grey(0, 0);
        ring[index] = terms_along(in, given, along, index - along.radius);
    }
    for (int first = 0; first < taps; first += RUN) {
        UNROLLED
        for (int turn = 0; turn < RUN; turn++) {
            if (first + turn < taps) {
                const float weight = given->weights[first + turn];
                UNROLLED
                for (int index = 0; index < RUN; index++) {
                    results[index] =
                        add_weighted(results[index], ring[(turn + index) % RUN], weight);
                }
                ring[turn] = terms_along(in, given, along, first + turn + RUN - along.radius);
            }
        }
    }
}

/* As the definition rounds a weighted mean. */
FUNCTION float rounded_mean(float mean)
{
    if (SOURCE_IS_FLOATS) {
        return mean;
    }
    return SOURCE_IS_BYTES ? floorf(mean + 0.5F) : rintf(mean);
}

FUNCTION pixel rounded_means(pixel mean)
{
    return rgba(rounded_mean(mean.r), rounded_mean(mean.g), rounded_mean(mean.b),
                rounded_mean(mean.a));
}

FUNCTION fsc_form_schedule plan_form(const operands *in, GLOBAL const settings *given,
                                     form_facts facts)
{
    return plan_separable(in, facts, given->radius, LARGEST_STENCIL_RADIUS, given->border);
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    run_separable(in, given, given->radius, given->border, step, x, y);
}

#endif
