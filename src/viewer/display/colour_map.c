#include "viewer/display/colour_map.h"

#include <math.h>

const char *colour_map_name(colour_map map)
{
    static const char *const names[] = {"no false colour", "spectrum", "heat", "diverging"};
    return names[map];
}

/* Luma rises in a straight line, while the hue turns in the plane of B - Y and R - Y. */
static void spectrum(double share, double colour[3])
{
    const double luma = 0.1 + 0.78 * share;
    const double hue = (35 - 215 * pow(share, 0.9)) * M_PI / 180;
    const double chroma = 0.2 + 0.1 * sin(M_PI * share) + 0.4 * pow(share, 4);
    colour[0] = luma + chroma * sin(hue);
    colour[2] = luma + chroma * cos(hue);
    colour[1] = (luma - 0.299 * colour[0] - 0.114 * colour[2]) / 0.587;
}

static void heat(double share, double colour[3])
{
    for (int channel = 0; channel < 3; channel++) {
        colour[channel] = 3 * share - channel;
    }
}

static void diverging(double share, double colour[3])
{
    const double away = fabs(2 * share - 1);
    colour[share < 0.5 ? 2 : 0] = 0.96 - 0.3 * away * away;
    colour[share < 0.5 ? 0 : 2] = 0.96 - 0.86 * away;
    colour[1] = 0.96 - 0.76 * away;
}

void colour_map_at(colour_map map, double brightness, uint8_t colour[4])
{
    static void (*const formulas[MAP_COUNT])(double, double[3]) = {0, spectrum, heat, diverging};
    double exact[3] = {brightness, brightness, brightness};
    if (formulas[map]) {
        formulas[map](brightness, exact);
    }
    for (int channel = 0; channel < 3; channel++) {
        colour[channel] = (uint8_t)lround(fmin(fmax(exact[channel], 0), 1) * UINT8_MAX);
    }
    colour[3] = UINT8_MAX;
}
