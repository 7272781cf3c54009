/* Otsu's level, for the definition and the tuned code alike. Portable. */
#ifndef FSC_KERNELS_THRESHOLD_OTSU_H
#define FSC_KERNELS_THRESHOLD_OTSU_H

#include "base/dialect.h"

/* Otsu's level is the first maximum of the between-class variance. The order of the operations
 * decides ties, so the pixels at or below each level are summed by one recurrence. */
typedef struct fsc_otsu_class {
    double share;
    double mean;
} fsc_otsu_class;

FSC_SHARED bool fsc_otsu_divides(double share)
{
    return share >= FLT_EPSILON && share <= 1.0 - FLT_EPSILON;
}

/* Adds the next level, which has `share` of all pixels. */
FSC_SHARED fsc_otsu_class fsc_otsu_grow(fsc_otsu_class low, int level, double share)
{
    low.mean *= low.share;
    low.share += share;
    if (fsc_otsu_divides(low.share)) {
        low.mean = (low.mean + level * share) / low.share;
    }
    return low;
}

FSC_SHARED double fsc_otsu_variance(fsc_otsu_class low, double mean)
{
    const double high_share = 1.0 - low.share;
    const double gap = low.mean - (mean - low.share * low.mean) / high_share;
    return fsc_otsu_divides(low.share) ? low.share * high_share * gap * gap : 0;
}

FSC_SHARED double fsc_otsu_mean(FSC_GLOBAL const uint32_t *counts, int levels, uint32_t total)
{
    uint64_t weighted = 0;
    for (int level = 0; level < levels; level++) {
        weighted += (uint64_t)level * counts[level];
    }
    return (double)weighted * (1.0 / total);
}

FSC_SHARED int fsc_otsu_level(FSC_GLOBAL const uint32_t *counts, int levels, uint32_t total)
{
    const double mean = fsc_otsu_mean(counts, levels, total);
    fsc_otsu_class low = {0, 0};
    double best_variance = 0;
    int best = 0;
    for (int level = 0; level < levels; level++) {
        low = fsc_otsu_grow(low, level, counts[level] * (1.0 / total));
        const double variance = fsc_otsu_variance(low, mean);
        if (variance > best_variance) {
            best_variance = variance;
            best = level;
        }
    }
    return best;
}

#endif
