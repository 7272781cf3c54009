#include "cuda/runtime.h"

#include <filterscope/device.h>

#include <stdio.h>
#include <string.h>

#include "core/options.h"

enum { UNCHANGED = -1 };

static fsc_status status_of(cudaError_t result)
{
    switch (result) {
    case cudaErrorMemoryAllocation:
        return FSC_ERROR_DEVICE_MEMORY;
    case cudaErrorNoDevice:
    case cudaErrorInsufficientDriver:
    case cudaErrorInvalidDevice:
    case cudaErrorDevicesUnavailable:
    case cudaErrorNoKernelImageForDevice:
        return FSC_ERROR_NO_DEVICE;
    /* These last until the process ends. */
    case cudaErrorECCUncorrectable:
    case cudaErrorIllegalAddress:
    case cudaErrorLaunchTimeout:
    case cudaErrorContextIsDestroyed:
    case cudaErrorAssert:
    case cudaErrorHardwareStackError:
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure:
        return FSC_ERROR_DEVICE_LOST;
    default:
        return FSC_ERROR_DEVICE;
    }
}

fsc_status fsc_cuda_check(cudaError_t result, const char *action, fsc_error *error)
{
    if (result == cudaSuccess) {
        return FSC_OK;
    }
    (void)cudaGetLastError();
    return fsc_fail(error, status_of(result), "CUDA could not %s: %s", action,
                    cudaGetErrorString(result));
}

fsc_status fsc_cuda_enter(int device, int *previous, fsc_error *error)
{
    cudaError_t result = cudaGetDevice(previous);
    if (result == cudaSuccess && *previous == device) {
        *previous = UNCHANGED;
    } else if (result == cudaSuccess) {
        result = cudaSetDevice(device);
    }
    return fsc_cuda_check(result, "select the device", error);
}

void fsc_cuda_leave(int previous)
{
    if (previous != UNCHANGED) {
        (void)fsc_cuda_check(cudaSetDevice(previous), "restore the device", NULL);
    }
}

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

fsc_status fsc_cuda_check_device(int device, fsc_error *error)
{
    int count = 0;
    fsc_status status = fsc_device_count(&count, error);
    if (status == FSC_OK && (device < 0 || device >= count)) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                        "there is no cuda:%d: this machine's last CUDA device is cuda:%d", device,
                        count - 1);
    }
    return status;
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
    fsc_device_info whole;
    int previous = UNCHANGED;
    fsc_status status = fsc_options_read(info, &whole, sizeof whole, error);
    if (status == FSC_OK) {
        status = fsc_cuda_check_device(device, error);
    }
    if (status == FSC_OK) {
        status = fsc_cuda_enter(device, &previous, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    status = describe_current(device, &whole, error);
    fsc_cuda_leave(previous);
    if (status == FSC_OK) {
        whole.size = info->size < sizeof whole ? info->size : sizeof whole;
        memcpy(info, &whole, whole.size);
    }
    return status;
}
