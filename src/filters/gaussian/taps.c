#include "filters/gaussian/taps.h"

#include <string.h>

static double bell(int distance, double sigma)
{
    return exp(-0.5 * distance * distance / (sigma * sigma));
}

void fsc_gaussian_taps(double sigma, fsc_border border, fsc_gaussian_settings *settings)
{
    memset(settings, 0, sizeof *settings);
    settings->border = border;
    const int reach = ((int)rint(6 * sigma + 1) | 1) / 2;
    double total = 0;
    for (int distance = reach; distance > 0; distance--) {
        total += bell(distance, sigma);
    }
    const double scale = 1 / (2 * total + 1);
    double carried = 0;
    int centre = 256;
    for (int distance = reach; distance > 0; distance--) {
        const double exact = bell(distance, sigma) * scale * 256 + carried;
        const int tap = (int)rint(exact);
        carried = exact - tap;
        centre -= 2 * tap;
        if (tap > 0 && settings->radius == 0) {
            settings->radius = distance;
        }
        if (settings->radius > 0) {
            settings->taps[settings->radius - distance] = (uint8_t)tap;
            settings->taps[settings->radius + distance] = (uint8_t)tap;
        }
    }
    settings->taps[settings->radius] = (uint8_t)centre;
}

int fsc_gaussian_radius(double sigma)
{
    fsc_gaussian_settings settings;
    fsc_gaussian_taps(sigma, FSC_BORDER_REFLECT, &settings);
    return settings.radius;
}
