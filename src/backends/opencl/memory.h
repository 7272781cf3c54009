/* OpenCL 1.2 has buffers where the rest of the library has addresses. So each buffer is given a
 * range of the process's addresses, with no memory behind them, and a table leads back from an
 * address to its buffer. Frames can then be cropped, turned over and tested for overlap like any
 * others. */
#ifndef FSC_BACKENDS_OPENCL_MEMORY_H
#define FSC_BACKENDS_OPENCL_MEMORY_H

#include "backends/opencl/device.h"

typedef struct fsc_opencl_place {
    fsc_opencl_gpu *gpu; /* NULL, as is the buffer, for an address that is in none */
    cl_mem buffer;
    size_t offset;
} fsc_opencl_place;

/* Where the `size` bytes from `address` are, if one buffer holds them all. */
fsc_opencl_place fsc_opencl_find(const void *address, size_t size);

/* As in fsc_backend. */
fsc_status fsc_opencl_allocate(fsc_device *device, fsc_memory memory, size_t size, void **bytes,
                               fsc_error *error);
void fsc_opencl_release(void *bytes, fsc_memory memory);
fsc_status fsc_opencl_can_access(fsc_device *device, const fsc_plane *plane, const char *role,
                                 bool *accessible, fsc_error *error);

/* The place of a plane's lowest address. That is none if the plane claims no OpenCL memory, and an
 * error if it claims that wrongly. */
fsc_status fsc_opencl_locate(const fsc_plane *plane, const char *role, fsc_opencl_place *place,
                             fsc_error *error);

#endif
