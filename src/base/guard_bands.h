/* Where a raw kernel's two images lie in the block of memory that it is run in. Each has a guard
 * band on either side, so that an access which misses by some rows touches nothing else:
 *
 *     | band | source | band | band | destination | band |
 */
#ifndef FSC_BASE_GUARD_BANDS_H
#define FSC_BASE_GUARD_BANDS_H

#include "base/user_code.h"

enum { FSC_GUARD_ALIGNMENT = 4096 };

/* An image with rows that have no padding. The four offsets are from the start of the block. */
typedef struct fsc_guarded {
    fsc_value value;
    size_t start; /* of the band before it */
    size_t image;
    size_t image_end;
    size_t end; /* of the band after it */
} fsc_guarded;

typedef struct fsc_guard_bands {
    fsc_guarded source;
    fsc_guarded destination;
    size_t size; /* like each `start` and `image`, a multiple of FSC_GUARD_ALIGNMENT */
} fsc_guard_bands;

fsc_guard_bands fsc_guard_bands_for(const fsc_raw_kernel *kernel, int width, int height);
fsc_plane fsc_guarded_plane(const fsc_guarded *guarded, uint8_t *block, fsc_memory memory);

#endif
