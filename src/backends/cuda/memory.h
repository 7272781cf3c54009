/* CUDA's memory, as the back end's table offers it. */
#ifndef FSC_BACKENDS_CUDA_MEMORY_H
#define FSC_BACKENDS_CUDA_MEMORY_H

#include "base/backend.h"

fsc_status fsc_cuda_allocate(fsc_device *device, fsc_memory memory, size_t size, void **bytes,
                             fsc_error *error);
void fsc_cuda_release(void *bytes, fsc_memory memory);
fsc_status fsc_cuda_can_access(fsc_device *device, const fsc_plane *plane, const char *role,
                               bool *accessible, fsc_error *error);
fsc_status fsc_cuda_transfer_for_other(const fsc_plane *from, const fsc_plane *to, void *stream,
                                       fsc_error *error);

/* Queues a transfer on the current device. */
fsc_status fsc_cuda_copy(const fsc_plane *from, const fsc_plane *to, void *stream,
                         fsc_error *error);
/* The same, but a batch that stays on the device takes one launch however its frames lie. */
fsc_status fsc_cuda_transfer(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                             void *stream, fsc_error *error);

#endif
