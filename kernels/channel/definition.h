/* channel, to take one channel
 *
 * One plane of the image, as grey. Value is the largest of R, G and B, and saturation is
 * `255 · (value − least) / value`. Hue is half the angle on the colour wheel, from 0 to 179. On
 * deeper samples those two are levels of the nominal range, and are not rounded to 8 bits.
 *
 * OpenCV: `extractChannel(src, index)`, for the last three after `cvtColor(src, COLOR_RGB2HSV)`
 *
 * Example: `channel=saturation` */
#include "kernels/channel/hsv.h"
#include "kernels/channel/settings.h"

typedef fsc_channel_settings settings;

/* As a share of the nominal range, for all but plain 8 bits. */
FUNCTION double hsv_share(const image *source, int which, pixel here)
{
    const double value = fmaxf(here.r, fmaxf(here.g, here.b));
    const double spread = value - fminf(here.r, fminf(here.g, here.b));
    if (spread == 0) {
        return 0;
    }
    if (which == FSC_CHANNEL_SATURATION) {
        return value > source->black ? spread / (value - source->black) : 0;
    }
    const double place = value == here.r   ? (double)here.g - here.b
                         : value == here.g ? 2 * spread + here.b - here.r
                                           : 4 * spread + here.r - here.g;
    return (place < 0 ? place + 6 * spread : place) * 30 / spread / 255;
}

FUNCTION float channel_of(const image *source, int which, pixel here)
{
    if (which < FSC_CHANNEL_ALPHA) {
        return which == FSC_CHANNEL_RED ? here.r : (which == FSC_CHANNEL_GREEN ? here.g : here.b);
    }
    if (which == FSC_CHANNEL_ALPHA) {
        return in_range_of(source, (double)here.a / source->full);
    }
    if (isnan(here.r) || isnan(here.g) || isnan(here.b)) {
        return NAN;
    }
    if (which == FSC_CHANNEL_VALUE) {
        const float larger = here.r > here.g ? here.r : here.g;
        return larger > here.b ? larger : here.b;
    }
    if (source->sample == FSC_SAMPLE_U8 && source->black == 0 && source->white == 255) {
        const hsv colour = hsv_of((int)here.r, (int)here.g, (int)here.b);
        return (float)(which == FSC_CHANNEL_HUE ? colour.hue : colour.saturation);
    }
    return in_range_of(source, hsv_share(source, which, here));
}

FUNCTION pixel filter(const operands *in, GLOBAL const settings *given, int x, int y)
{
    const pixel here = inside(&in->source, x, y);
    return grey(channel_of(&in->source, given->which, here), here.a);
}
