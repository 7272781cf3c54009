/* The table that equalizes a histogram, for the definition and the tuned code alike. Portable. */
#ifndef FSC_KERNELS_EQUALIZE_TABLE_H
#define FSC_KERNELS_EQUALIZE_TABLE_H

#include "base/arithmetic.h"

/* `up_to` counts the pixels at or below `level`, and `first` those in the first occupied bin. */
FSC_SHARED uint8_t fsc_equalize_entry(int level, uint32_t up_to, uint32_t first, uint32_t total)
{
    if (first == total) {
        return (uint8_t)level;
    }
    const float scale = 255.0F / (float)(total - first);
    return up_to > first ? fsc_round_to_byte((float)(up_to - first) * scale) : 0;
}

FSC_SHARED void fsc_equalize_table(FSC_GLOBAL const uint32_t *counts, uint32_t total,
                                   FSC_GLOBAL uint8_t *table)
{
    uint32_t first = 0;
    uint32_t up_to = 0;
    for (int level = 0; level < 256; level++) {
        up_to += counts[level];
        first = first ? first : up_to;
        table[level] = fsc_equalize_entry(level, up_to, first, total);
    }
}

#endif
