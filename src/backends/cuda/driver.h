/* The few things that are asked of NVIDIA's driver directly. The runtime can do the first three
 * only by starting a device, which is GPU 0 on a thread that has not chosen one, and before
 * version 12.8 it cannot load a module. */
#ifndef FSC_BACKENDS_CUDA_DRIVER_H
#define FSC_BACKENDS_CUDA_DRIVER_H

#include <filterscope/api.h>

#include <driver_types.h>

FSC_BEGIN_DECLARATIONS

/* The calling thread's CUDA context, which is NULL until it has used a device. */
void *fsc_driver_context(void);
void fsc_driver_set_context(void *context);

/* Sets the `type` and `device` of what cudaPointerGetAttributes gives. */
cudaError_t fsc_driver_find_memory(const void *address, struct cudaPointerAttributes *found);

/* Code that was compiled at run time, with one kernel, which takes one struct. */
typedef struct fsc_module {
    void *handle;
    void *kernel;
    int shared_bytes; /* of the kernel's own __shared__ variables */
} fsc_module;

enum { FSC_MOST_LAYERS = 65535 }; /* of blocks, in a grid */

typedef struct fsc_launch_shape {
    unsigned grid[3];
    unsigned block[2];
    unsigned shared_bytes; /* dynamic */
} fsc_launch_shape;

/* These work in the calling thread's context. */
cudaError_t fsc_driver_load(const void *binary, size_t size, const char *kernel,
                            fsc_module *module);
void fsc_driver_unload(const fsc_module *module);
cudaError_t fsc_driver_launch(const fsc_module *module, const fsc_launch_shape *shape, void *stream,
                              void *argument);

FSC_END_DECLARATIONS
#endif
