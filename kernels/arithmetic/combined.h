/* What combine and blend make of two samples, before it is rounded. Portable. */
#ifndef FSC_KERNELS_ARITHMETIC_COMBINED_H
#define FSC_KERNELS_ARITHMETIC_COMBINED_H

#include "base/arithmetic.h"
#include "kernels/arithmetic/settings.h"

FSC_SHARED float fsc_lesser_or_greater(float first, float second, bool lesser)
{
    if (isnan(first) || isnan(second)) {
        return NAN;
    }
    return (fsc_order_key(first) < fsc_order_key(second)) == lesser ? first : second;
}

FSC_SHARED float fsc_combined(fsc_arithmetic_settings given, float first, float second)
{
    const float black = given.black;
    switch (given.mode) {
    case FSC_COMBINE_ADD:
        return first + second;
    case FSC_COMBINE_SUBTRACT:
        return first - second;
    case FSC_COMBINE_DIFFERENCE:
        return fabsf(first - second);
    case FSC_COMBINE_MULTIPLY:
        return given.scale * (first - black) * (second - black) + black;
    case FSC_COMBINE_DIVIDE:
        return second == black ? black : given.scale * (first - black) / (second - black) + black;
    case FSC_COMBINE_MIN:
    case FSC_COMBINE_MAX:
        return fsc_lesser_or_greater(first, second, given.mode == FSC_COMBINE_MIN);
    case FSC_COMBINE_AND:
        return (float)((int)first & (int)second);
    case FSC_COMBINE_OR:
        return (float)((int)first | (int)second);
    case FSC_COMBINE_XOR:
        return (float)((int)first ^ (int)second);
    default:
        return fmaf(first, given.first_weight, second * given.second_weight);
    }
}

#endif
