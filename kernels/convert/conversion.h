/* One image's value in another's units, for convert and hsv_range. Portable. */
#ifndef FSC_KERNELS_CONVERT_CONVERSION_H
#define FSC_KERNELS_CONVERT_CONVERSION_H

#include "kernels/common/portable.h"

FUNCTION double encoded_as_srgb(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

FUNCTION float converted(const image *from, const image *to, float value)
{
    const fsc_range before = {from->black, from->white};
    const fsc_range after = {to->black, to->white};
    const fsc_range unit = {0, 1};
    if (from->linear && !to->linear) {
        return in_range_of(to, encoded_as_srgb(clamped_share(fsc_rescale(value, before, unit))));
    }
    if (from->black == to->black && from->white == to->white) {
        return value;
    }
    const double scaled = fsc_rescale(value, before, after);
    return (float)(has_whole_samples(to) ? rint(scaled) : scaled);
}

#endif
