/* A Gaussian's taps, for gaussian and unsharp. */
#ifndef FSC_FILTERS_GAUSSIAN_TAPS_H
#define FSC_FILTERS_GAUSSIAN_TAPS_H

#include "kernels/gaussian/settings.h"

/* OpenCV's taps for that type of sample. A radius of 0 is the identity. */
void fsc_gaussian_taps(double sigma, fsc_sample sample, fsc_border border,
                       fsc_gaussian_settings *settings);
int fsc_gaussian_radius(double sigma, fsc_sample sample);

#endif
