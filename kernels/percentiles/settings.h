/* Which two percentiles a pass is to find, on every device. Portable. */
#ifndef FSC_KERNELS_PERCENTILES_SETTINGS_H
#define FSC_KERNELS_PERCENTILES_SETTINGS_H

#include "base/format.h"

typedef struct fsc_percentile_settings {
    double shares[2]; /* from 0 to 1 */
} fsc_percentile_settings;

FSC_SHARED fsc_percentile_settings fsc_percentile_settings_for(double low, double high)
{
    const fsc_percentile_settings settings = {{low / 100, high / 100}};
    return settings;
}

#endif
