#include "filters/gaussian/taps.h"

#include <string.h>

static double bell(int distance, double sigma)
{
    return exp(-0.5 * distance * distance / (sigma * sigma));
}

/* What makes the bell sum to 1 within `reach`. */
static double scale_for(int reach, double sigma)
{
    double total = 0;
    for (int distance = reach; distance > 0; distance--) {
        total += bell(distance, sigma);
    }
    return 1 / (2 * total + 1);
}

static int reach_of(double sigmas)
{
    return ((int)rint(sigmas + 1) | 1) / 2;
}

/* Whole numbers of 1/`unit`, rounded from the outside in with the error carried along. The centre
 * takes what is left, and zeros are cut from the ends. */
static void make_whole_taps(double sigma, int reach, int unit, fsc_gaussian_settings *settings)
{
    const double scale = scale_for(reach, sigma);
    double carried = 0;
    int centre = unit;
    for (int distance = reach; distance > 0; distance--) {
        const double exact = bell(distance, sigma) * scale * unit + carried;
        const int tap = (int)rint(exact);
        carried = exact - tap;
        centre -= 2 * tap;
        if (tap > 0 && settings->radius == 0) {
            settings->radius = distance;
        }
        if (settings->radius > 0) {
            settings->weights[settings->radius - distance] = (float)tap / (float)unit;
            settings->weights[settings->radius + distance] = (float)tap / (float)unit;
        }
    }
    settings->weights[settings->radius] = (float)centre / (float)unit;
}

static void make_float_taps(double sigma, fsc_gaussian_settings *settings)
{
    const int radius = reach_of(8 * sigma);
    const double scale = scale_for(radius, sigma);
    float across = 0;
    settings->radius = radius;
    for (int index = 0; index <= 2 * radius; index++) {
        settings->weights[index] = (float)(bell(index - radius, sigma) * scale);
        across += settings->weights[index];
    }
    for (int index = 0; index <= 2 * radius; index++) {
        settings->blur_of_one = fmaf(across, settings->weights[index], settings->blur_of_one);
    }
}

void fsc_gaussian_taps(double sigma, fsc_sample sample, fsc_border border,
                       fsc_gaussian_settings *settings)
{
    memset(settings, 0, sizeof *settings);
    settings->border = border;
    if (sample == FSC_SAMPLE_U8) {
        make_whole_taps(sigma, reach_of(6 * sigma), 256, settings);
        for (int index = 0; index <= 2 * settings->radius; index++) {
            settings->taps[index] = (uint8_t)(int)(settings->weights[index] * 256);
        }
    } else if (sample == FSC_SAMPLE_U16) {
        make_whole_taps(sigma, reach_of(8 * sigma), 65536, settings);
    } else {
        make_float_taps(sigma, settings);
    }
}

int fsc_gaussian_radius(double sigma, fsc_sample sample)
{
    fsc_gaussian_settings settings;
    fsc_gaussian_taps(sigma, sample, FSC_BORDER_REFLECT, &settings);
    return settings.radius;
}
