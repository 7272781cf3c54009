/* channel, to take one channel
 *
 * One plane of the image, as grey. Value is the largest of R, G and B, and saturation is
 * `255 · (value − least) / value`. Hue is half the angle on the colour wheel, from 0 to 179.
 *
 * OpenCV: `extractChannel(src, index)`, for the last three after `cvtColor(src, COLOR_RGB2HSV)`
 *
 * Example: `channel=saturation` */
#include "kernels/common/portable.h"

enum { RED, GREEN, BLUE, ALPHA, HUE, SATURATION, VALUE };

typedef struct settings {
    int which;
} settings;

/* OpenCV's `part * scale / whole`: it rounds the ratio to 12 bits first. 0 if `whole` is. */
FUNCTION int scaled(int part, int scale, int whole)
{
    const int ratio = whole == 0 ? 0 : (2 * (scale << 12) + whole) / (2 * whole);
    return (part * ratio + (1 << 11)) >> 12;
}

FUNCTION int from_hsv(int which, int red, int green, int blue)
{
    const int value = fsc_max(red, fsc_max(green, blue));
    const int spread = value - fsc_min(red, fsc_min(green, blue));
    if (which != HUE) {
        return which == VALUE ? value : scaled(spread, 255, value);
    }
    /* The wheel is six times `spread` round, with red at 0, green at 2 and blue at 4. */
    const int place = value == red     ? green - blue
                      : value == green ? 2 * spread + blue - red
                                       : 4 * spread + red - green;
    const int hue = scaled(place, 30, spread);
    return hue < 0 ? hue + 180 : hue;
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    if (given->which >= HUE) {
        return grey((float)from_hsv(given->which, (int)here.r, (int)here.g, (int)here.b), here.a);
    }
    const float planes[] = {here.r, here.g, here.b, here.a};
    return grey(planes[given->which], here.a);
}
