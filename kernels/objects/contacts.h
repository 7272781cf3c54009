/* Where the runs of two rows meet, for tuned code that holds a mask as one bit a pixel. */
#ifndef FSC_KERNELS_OBJECTS_CONTACTS_H
#define FSC_KERNELS_OBJECTS_CONTACTS_H

#include "base/dialect.h"

/* One bit for each pair of runs that touch, where the later of them starts. The pair is then each
 * row's last run to start at or before that bit. `*_left` has each pixel's left neighbour. */
FSC_SHARED uint64_t fsc_contacts(uint64_t upper, uint64_t upper_left, uint64_t lower,
                                 uint64_t lower_left, bool diagonally)
{
    const uint64_t upper_reach = diagonally ? upper | upper_left : upper;
    const uint64_t lower_reach = diagonally ? lower | lower_left : lower;
    return (upper & ~upper_left & lower_reach) | (lower & ~lower_left & upper_reach);
}

#endif
