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
    CUresult (*load)(CUmodule *module, const void *binary);
    CUresult (*unload)(CUmodule module);
    CUresult (*find_kernel)(CUfunction *kernel, CUmodule module, const char *name);
    CUresult (*ask_kernel)(int *value, CUfunction_attribute attribute, CUfunction kernel);
    CUresult (*launch)(CUfunction kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                       unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                       CUstream stream, void **arguments, void **extra);
} driver;

static void find_functions(void)
{
    os_library *library = os_library_open("libcuda.so.1");
    os_library_find(library, "cuCtxGetCurrent", &driver.get_current);
    os_library_find(library, "cuCtxSetCurrent", &driver.set_current);
    os_library_find(library, "cuPointerGetAttributes", &driver.get_attributes);
    os_library_find(library, "cuModuleLoadData", &driver.load);
    os_library_find(library, "cuModuleUnload", &driver.unload);
    os_library_find(library, "cuModuleGetFunction", &driver.find_kernel);
    os_library_find(library, "cuFuncGetAttribute", &driver.ask_kernel);
    os_library_find(library, "cuLaunchKernel", &driver.launch);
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

cudaError_t fsc_driver_load(const void *binary, size_t size, const char *kernel, fsc_module *module)
{
    (void)size; /* both machine code and PTX show where they end */
    if (!has_driver()) {
        return cudaErrorInsufficientDriver;
    }
    CUmodule handle = NULL;
    CUfunction function = NULL;
    CUresult result = driver.load(&handle, binary);
    if (result != CUDA_SUCCESS) {
        return (cudaError_t)result;
    }
    result = driver.find_kernel(&function, handle, kernel);
    if (result == CUDA_SUCCESS) {
        result =
            driver.ask_kernel(&module->shared_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function);
    }
    if (result != CUDA_SUCCESS) {
        (void)driver.unload(handle);
        return (cudaError_t)result;
    }
    module->handle = handle;
    module->kernel = function;
    return cudaSuccess;
}

void fsc_driver_unload(const fsc_module *module)
{
    (void)driver.unload(module->handle);
}

cudaError_t fsc_driver_launch(const fsc_module *module, const fsc_launch_shape *shape, void *stream,
                              void *argument)
{
    return (cudaError_t)driver.launch(module->kernel, shape->grid[0], shape->grid[1],
                                      shape->grid[2], shape->block[0], shape->block[1], 1,
                                      shape->shared_bytes, stream, &argument, NULL);
}
