/* Which two percentiles a pass is to find, on every device. Portable. */
#ifndef FSC_KERNELS_PERCENTILES_SETTINGS_H
#define FSC_KERNELS_PERCENTILES_SETTINGS_H

#include "base/format.h"

typedef struct fsc_percentile_settings {
    double shares[2]; /* from 0 to 1 */
    int colours;      /* the samples that a pixel has: 1 in a grey image, or else 3 */
} fsc_percentile_settings;

FSC_SHARED fsc_percentile_settings fsc_percentile_settings_for(double low, double high, bool grey)
{
    const fsc_percentile_settings settings = {{low / 100, high / 100}, grey ? 1 : 3};
    return settings;
}

#endif
