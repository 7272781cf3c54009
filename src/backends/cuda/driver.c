#include "backends/cuda/driver.h"

#include <cuda.h>

#include "platform/library.h"
#include "platform/thread.h"

/* Found once, and the same for the whole process. They stay NULL if there is no driver. */
static struct {
    os_once_flag found;
    CUresult (*get_current)(CUcontext *context);
    CUresult (*set_current)(CUcontext context);
    CUresult (*get_attributes)(unsigned count, CUpointer_attribute *attributes, void **values,
                               CUdeviceptr address);
} driver;

static void find_functions(void)
{
    os_library *library = os_library_open("libcuda.so.1");
    os_library_find(library, "cuCtxGetCurrent", &driver.get_current);
    os_library_find(library, "cuCtxSetCurrent", &driver.set_current);
    os_library_find(library, "cuPointerGetAttributes", &driver.get_attributes);
}

static bool has_driver(void)
{
    os_once(&driver.found, find_functions);
    return driver.get_current && driver.set_current && driver.get_attributes;
}

void *fsc_driver_context(void)
{
    CUcontext context = NULL;
    return has_driver() && driver.get_current(&context) == CUDA_SUCCESS ? context : NULL;
}

void fsc_driver_set_context(void *context)
{
    if (has_driver()) {
        (void)driver.set_current(context);
    }
}

cudaError_t fsc_driver_find_memory(const void *address, struct cudaPointerAttributes *found)
{
    *found = (struct cudaPointerAttributes){.type = cudaMemoryTypeUnregistered};
    if (!has_driver()) {
        return cudaErrorInsufficientDriver;
    }
    CUpointer_attribute attributes[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                        CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    unsigned type = 0;
    unsigned managed = 0;
    void *values[] = {&type, &managed, &found->device};
    const CUresult result = driver.get_attributes(3, attributes, values, (CUdeviceptr)address);
    if (managed) {
        found->type = cudaMemoryTypeManaged;
    } else if (type != 0) {
        found->type = type == CU_MEMORYTYPE_HOST ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
    }
    /* The driver and the runtime number their errors alike. */
    return (cudaError_t)result;
}
