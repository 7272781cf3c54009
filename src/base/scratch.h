/* A block of a device's own memory that only grows, so that work of a size already seen allocates
 * nothing. A zeroed one is empty. */
#ifndef FSC_BASE_SCRATCH_H
#define FSC_BASE_SCRATCH_H

#include "base/backend.h"

typedef struct fsc_scratch {
    uint8_t *bytes;
    size_t size;
} fsc_scratch;

/* Growing loses the content. */
fsc_status fsc_scratch_reserve(fsc_device *device, fsc_scratch *scratch, size_t size,
                               fsc_error *error);
void fsc_scratch_release(fsc_device *device, fsc_scratch *scratch);

#endif
