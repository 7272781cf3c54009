/* Memory for pixels, on the host or on a GPU. */
#ifndef FSC_CORE_MEMORY_H
#define FSC_CORE_MEMORY_H

#include "cuda/gpu.h"

/* Host memory needs no `gpu`, and is freed with free(). */
fsc_status fsc_memory_allocate(fsc_gpu *gpu, fsc_memory memory, size_t size, void **bytes,
                               fsc_error *error);

#endif
