/* Counting and describing the machine's CUDA devices. */
#include <filterscope/device.h>

#include <stdio.h>
#include <string.h>

#include "backends/cuda/runtime.h"
#include "base/options.h"

bool fsc_cuda_built(void)
{
    return true;
}

static fsc_status explain_no_device(cudaError_t result, fsc_error *error)
{
    (void)cudaGetLastError();
    int driver = 0;
    (void)cudaDriverGetVersion(&driver);
    if (result == cudaErrorInsufficientDriver && driver == 0) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE, "CUDA finds no NVIDIA driver");
    }
    if (result == cudaErrorInsufficientDriver) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                        "the NVIDIA driver serves CUDA %d.%d, but this build needs CUDA %d",
                        driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
    }
    if (result == cudaSuccess || result == cudaErrorNoDevice) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE, "the NVIDIA driver sees no CUDA device");
    }
    return fsc_fail(error, FSC_ERROR_NO_DEVICE, "CUDA could not start: %s",
                    cudaGetErrorString(result));
}

fsc_status fsc_device_count(int *count, fsc_error *error)
{
    if (!count) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the count");
    }
    cudaError_t result = cudaGetDeviceCount(count);
    if (result != cudaSuccess || *count == 0) {
        *count = 0;
        return explain_no_device(result, error);
    }
    return FSC_OK;
}

static fsc_status describe_current(int device, fsc_device_info *info, fsc_error *error)
{
    struct cudaDeviceProp properties;
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    cudaError_t result = cudaGetDeviceProperties(&properties, device);
    if (result == cudaSuccess) {
        result = cudaMemGetInfo(&free_bytes, &total_bytes);
    }
    if (result != cudaSuccess) {
        return fsc_cuda_check(result, "describe the device", error);
    }
    (void)snprintf(info->name, sizeof info->name, "%s", properties.name);
    info->capability = properties.major * 10 + properties.minor;
    info->multiprocessors = properties.multiProcessorCount;
    info->total_bytes = total_bytes;
    info->free_bytes = free_bytes;
    info->runtime_version = CUDART_VERSION;
    return fsc_cuda_check(cudaDriverGetVersion(&info->driver_version), "name its driver", error);
}

fsc_status fsc_device_describe(int device, fsc_device_info *info, fsc_error *error)
{
    if (!info) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is nowhere to put the description");
    }
    fsc_device_info whole = {0};
    fsc_cuda_scope scope;
    fsc_status status = fsc_struct_size(info, &whole.size, error);
    if (status == FSC_OK) {
        status = fsc_cuda_check_device(device, error);
    }
    if (status == FSC_OK) {
        status = fsc_cuda_enter(device, &scope, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    status = describe_current(device, &whole, error);
    fsc_cuda_leave(scope);
    if (status == FSC_OK) {
        whole.size = whole.size < sizeof whole ? whole.size : sizeof whole;
        memcpy(info, &whole, whole.size);
    }
    return status;
}
