/* hsv_range, to make a mask
 *
 * White where hue, saturation and value are all within their limits, which are included. The three
 * are as `channel` gives them on 8 bits; deeper colours are first converted to 8 bits. Red is near
 * hue 0, yellow 30, green 60 and blue 120. If `hue_low` is above `hue_high` the range wraps past
 * 179 to 0, so `hsv_range=170:10` takes the reds. Grey has hue 0 and saturation 0.
 *
 * OpenCV: `inRange(cvtColor(src, COLOR_RGB2HSV), lows, highs)`
 *
 * Example: `hsv_range=90:130:saturation_low=60` */
#include "kernels/channel/hsv.h"
#include "kernels/convert/conversion.h"
#include "kernels/hsv_range/settings.h"

typedef fsc_hsv_range_settings settings;

/* A mask's units are those of plain 8 bits. */
FUNCTION int as_byte(const operands *in, float value)
{
    return (int)storable(&in->result, converted(&in->source, &in->result, value));
}

FUNCTION bool is_within(int level, int low, int high)
{
    return low <= high ? level >= low && level <= high : level >= low || level <= high;
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    const hsv colour = hsv_of(as_byte(in, here.r), as_byte(in, here.g), as_byte(in, here.b));
    const bool chosen =
        !isnan(here.r) && !isnan(here.g) && !isnan(here.b) &&
        is_within(colour.hue, given->hue_low, given->hue_high) &&
        is_within(colour.saturation, given->saturation_low, given->saturation_high) &&
        is_within(colour.value, given->value_low, given->value_high);
    return black_or_white(in, chosen, here.a);
}
