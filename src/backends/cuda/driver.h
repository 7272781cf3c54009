/* The few things that are asked of NVIDIA's driver directly. The runtime can do each only by
 * starting a device, which is GPU 0 on a thread that has not chosen one. These start none. */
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

FSC_END_DECLARATIONS
#endif
