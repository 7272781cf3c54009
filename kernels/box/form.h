/* box as a fast form: sliding sums, which are exact for whole samples. */
#include "kernels/box/settings.h"
#include "kernels/common/forms/keys.h"

typedef fsc_box_settings settings;

/* 65,535 times the largest area still fits 32 bits. */
#if SOURCE_IS_FLOATS
typedef double amount;
#else
typedef uint32_t amount;
#endif
typedef struct terms {
    amount of[4];
} terms;

#include "kernels/common/forms/separable.h"
#include "kernels/common/forms/sliding.h"

FUNCTION uint32_t side_of(GLOBAL const settings *given)
{
    return FSC_VARIANT > 0 ? SIDE : 2 * (uint32_t)given->radius + 1;
}

FUNCTION terms no_terms(void)
{
    const terms zeros = {{0}};
    return zeros;
}

FUNCTION terms joined(terms first, terms second)
{
    UNROLLED
    for (int channel = 0; channel < FSC_CHANNELS; channel++) {
        first.of[channel] += second.of[channel];
    }
    return first;
}

FUNCTION terms terms_of_keys(keys value)
{
    terms made = no_terms();
    UNROLLED
    for (int channel = 0; channel < FSC_CHANNELS; channel++) {
        made.of[channel] =
            SOURCE_IS_FLOATS ? (amount)sample_of_key(value.of[channel]) : value.of[channel];
    }
    return made;
}

FUNCTION keys quotients(terms total, uint32_t divisor)
{
    keys made = {{0}};
    UNROLLED
    for (int channel = 0; channel < FSC_CHANNELS; channel++) {
        const amount sum = total.of[channel];
        made.of[channel] = SOURCE_IS_FLOATS ? key_of_sample((float)((double)sum / divisor))
                                            : ((uint32_t)sum + divisor / 2) / divisor;
    }
    return made;
}

FUNCTION terms terms_inside(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const keys value = keys_inside(&in->source, x, y);
    return terms_of_keys(FSC_CHANNELS == 4 && given->premultiply
                             ? keys_of_pixel(premultiplied(&in->source, pixel_of_keys(value)))
                             : value);
}

FUNCTION terms terms_of_kept(GLOBAL const settings *given, keys kept)
{
    return terms_of_keys(kept);
}

/* A row's sum of floats is kept as its mean, which a float can hold. */
FUNCTION keys kept_of_terms(GLOBAL const settings *given, terms row)
{
    return quotients(row, SOURCE_IS_FLOATS ? side_of(given) : 1);
}

FUNCTION terms filter_window(GLOBAL const settings *given, const terms window[SIDE])
{
    return all_joined(window, SIDE);
}

FUNCTION void filter_run(const operands *in, GLOBAL const settings *given, line along,
                         terms results[RUN])
{
    slide(in, given, along, results);
}

FUNCTION void put_terms(const operands *in, GLOBAL const settings *given, terms square, int x,
                        int y)
{
    const keys mean = quotients(square, side_of(given) * (SOURCE_IS_FLOATS ? 1 : side_of(given)));
    if (FSC_CHANNELS == 4 && given->unpremultiply) {
        put_pixel(in, x, y, unpremultiplied(&in->source, pixel_of_keys(mean)));
    } else {
        put_keys(in, x, y, mean);
    }
}

FUNCTION fsc_form_schedule plan_form(const operands *in, GLOBAL const settings *given,
                                     form_facts facts)
{
    return plan_separable(in, facts, given->radius, LEAST_SLIDING_RADIUS - 1, given->border);
}

FUNCTION void run_step(const operands *in, GLOBAL const settings *given, int step, int x, int y)
{
    run_separable(in, given, given->radius, given->border, step, x, y);
}
