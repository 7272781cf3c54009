/* A Gaussian's taps, for gaussian and unsharp. */
#ifndef FSC_FILTERS_GAUSSIAN_TAPS_H
#define FSC_FILTERS_GAUSSIAN_TAPS_H

#include "kernels/gaussian/settings.h"

/* OpenCV's taps: rounded from the outside in with the error carried along, and the centre takes
 * what is left of 256. A radius of 0 is the identity. */
void fsc_gaussian_taps(double sigma, fsc_border border, fsc_gaussian_settings *settings);
int fsc_gaussian_radius(double sigma);

#endif
