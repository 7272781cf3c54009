/* channel, to take one channel
 *
 * One plane of the image, as grey. Value is the largest of R, G and B, and saturation is
 * `255 · (value − least) / value`. Hue is half the angle on the colour wheel, from 0 to 179. On
 * deeper samples those two are levels of the nominal range, and are not rounded to 8 bits.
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
    if (which == SATURATION) {
        return scaled(spread, 255, value);
    }
    /* The wheel is six times `spread` round, with red at 0, green at 2 and blue at 4. */
    const int place = value == red     ? green - blue
                      : value == green ? 2 * spread + blue - red
                                       : 4 * spread + red - green;
    const int hue = scaled(place, 30, spread);
    return hue < 0 ? hue + 180 : hue;
}

/* As a share of the nominal range, for all but plain 8 bits. */
FUNCTION double hsv_share(const image *source, int which, pixel here)
{
    const double value = fmaxf(here.r, fmaxf(here.g, here.b));
    const double spread = value - fminf(here.r, fminf(here.g, here.b));
    if (spread == 0) {
        return 0;
    }
    if (which == SATURATION) {
        return value > source->black ? spread / (value - source->black) : 0;
    }
    const double place = value == here.r   ? (double)here.g - here.b
                         : value == here.g ? 2 * spread + here.b - here.r
                                           : 4 * spread + here.r - here.g;
    return (place < 0 ? place + 6 * spread : place) * 30 / spread / 255;
}

FUNCTION float channel_of(const image *source, int which, pixel here)
{
    if (which < ALPHA) {
        return which == RED ? here.r : (which == GREEN ? here.g : here.b);
    }
    if (which == ALPHA) {
        return in_range_of(source, (double)here.a / source->full);
    }
    if (isnan(here.r) || isnan(here.g) || isnan(here.b)) {
        return NAN;
    }
    if (which == VALUE) {
        const float larger = here.r > here.g ? here.r : here.g;
        return larger > here.b ? larger : here.b;
    }
    if (source->sample == FSC_SAMPLE_U8 && source->black == 0 && source->white == 255) {
        return (float)from_hsv(which, (int)here.r, (int)here.g, (int)here.b);
    }
    return in_range_of(source, hsv_share(source, which, here));
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    return grey(channel_of(&in->source, given->which, here), here.a);
}
