/* What morphology's two fast forms share. Both take minima: a dilation turns its keys over first.
 * Portable. */
#ifndef FSC_KERNELS_MORPHOLOGY_MINIMA_H
#define FSC_KERNELS_MORPHOLOGY_MINIMA_H

#include "kernels/common/forms/keys.h"
#include "kernels/morphology/settings.h"

typedef fsc_morphology_settings settings;
typedef keys terms;

#include "kernels/common/forms/sliding.h"

/* Its own opposite. NaN stays the greatest key either way, so that a minimum passes it over. */
FUNCTION keys turned(GLOBAL const settings *given, keys value)
{
    const uint32_t all_bits = SOURCE_IS_FLOATS ? UINT32_MAX : (SOURCE_IS_BYTES ? 0xFFU : 0xFFFFU);
    const uint32_t flipped = given->erode ? 0 : all_bits;
    UNROLLED
    for (int colour = 0; colour < COLOURS; colour++) {
        const bool is_nan = SOURCE_IS_FLOATS && value.of[colour] == (FSC_NAN_BITS | FSC_SIGN_BIT);
        value.of[colour] ^= is_nan ? 0 : flipped;
    }
    return value;
}

FUNCTION terms terms_inside(const operands *in, GLOBAL const settings *given, int x, int y)
{
    return turned(given, keys_inside(&in->source, x, y));
}

FUNCTION terms terms_of_kept(GLOBAL const settings *given, keys kept)
{
    return kept;
}

FUNCTION terms no_terms(void)
{
    const terms highest = {{UINT32_MAX, UINT32_MAX, UINT32_MAX, 0}};
    return highest;
}

FUNCTION terms joined(terms first, terms second)
{
    UNROLLED
    for (int colour = 0; colour < COLOURS; colour++) {
        first.of[colour] = least(first.of[colour], second.of[colour]);
    }
    return first;
}

#endif
