/* Copies between any two kinds of memory. */
#ifndef FSC_BACKENDS_TRANSFER_H
#define FSC_BACKENDS_TRANSFER_H

#include "base/backend.h"

/* As the device's `transfer`, but either plane may be in another back end's memory. `stream` is the
 * run's own. */
fsc_status fsc_device_transfer(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                               void *stream, fsc_error *error);

#endif
