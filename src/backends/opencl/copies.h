/* The back end's two functions for transfers, as in fsc_backend. Both have finished with the host's
 * memory when they return. */
#ifndef FSC_BACKENDS_OPENCL_COPIES_H
#define FSC_BACKENDS_OPENCL_COPIES_H

#include "base/backend.h"

fsc_status fsc_opencl_transfer(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                               fsc_error *error);
fsc_status fsc_opencl_transfer_for_other(const fsc_plane *from, const fsc_plane *to, void *stream,
                                         fsc_error *error);

#endif
