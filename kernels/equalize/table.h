/* The table that equalizes a histogram, for the definition and the tuned code alike. Portable. */
#ifndef FSC_KERNELS_EQUALIZE_TABLE_H
#define FSC_KERNELS_EQUALIZE_TABLE_H

#include "base/arithmetic.h"

/* How far above black a bin goes, where white is `span` above it. `up_to` counts the pixels in or
 * below that bin, and `first` those in the first occupied one, which must not be all. */
FSC_SHARED float fsc_equalized(uint32_t up_to, uint32_t first, uint32_t total, float span)
{
    return up_to > first ? (float)(up_to - first) * (span / (float)(total - first)) : 0;
}

FSC_SHARED uint8_t fsc_equalize_entry(int level, uint32_t up_to, uint32_t first, uint32_t total)
{
    return first == total ? (uint8_t)level
                          : fsc_round_to_byte(fsc_equalized(up_to, first, total, 255));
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
