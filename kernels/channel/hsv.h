/* OpenCV's RGB2HSV on 8 bits, for channel and hsv_range. Portable. */
#ifndef FSC_KERNELS_CHANNEL_HSV_H
#define FSC_KERNELS_CHANNEL_HSV_H

#include "kernels/common/portable.h"

typedef struct hsv {
    int hue; /* in steps of two degrees, from 0 to 179 */
    int saturation;
    int value;
} hsv;

/* OpenCV's `part * scale / whole`: it rounds the ratio to 12 bits first. 0 if `whole` is. */
FUNCTION int scaled(int part, int scale, int whole)
{
    const int ratio = whole == 0 ? 0 : (2 * (scale << 12) + whole) / (2 * whole);
    return (part * ratio + (1 << 11)) >> 12;
}

FUNCTION hsv hsv_of(int red, int green, int blue)
{
    const int value = fsc_max(red, fsc_max(green, blue));
    const int spread = value - fsc_min(red, fsc_min(green, blue));
    /* The wheel is six times `spread` round, with red at 0, green at 2 and blue at 4. */
    const int place = value == red     ? green - blue
                      : value == green ? 2 * spread + blue - red
                                       : 4 * spread + red - green;
    const int hue = scaled(place, 30, spread);
    const hsv colour = {hue < 0 ? hue + 180 : hue, scaled(spread, 255, value), value};
    return colour;
}

#endif
