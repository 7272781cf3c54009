#include "backends/cuda/runtime.h"

#include <filterscope/device.h>

#include <stdatomic.h>

#include "backends/cuda/driver.h"
#include "platform/thread.h"

/* Errors that older toolkits have no name for. */
enum { CONTAINED = 226, TENSOR_MEMORY_LEAK = 721 };

static fsc_status status_of(cudaError_t result)
{
    switch ((int)result) {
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
    case cudaErrorMpsClientTerminated:
    case cudaErrorExternalDevice:
    case CONTAINED:
    case TENSOR_MEMORY_LEAK:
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

bool fsc_cuda_inherited(void)
{
    static _Atomic int64_t first_user; /* as the runtime itself is, this is the whole process's */
    const int64_t process = os_process_id();
    int64_t found = 0;
    return !atomic_compare_exchange_strong(&first_user, &found, process) && found != process;
}

fsc_status fsc_cuda_enter(int device, fsc_cuda_scope *scope, fsc_error *error)
{
    *scope = (fsc_cuda_scope){0};
    if (fsc_cuda_inherited()) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                        "CUDA cannot be used in a process that was forked after it started");
    }
    int current = -1;
    scope->context = fsc_driver_context();
    cudaError_t result = scope->context ? cudaGetDevice(&current) : cudaSuccess;
    scope->changed = current != device;
    if (result == cudaSuccess && scope->changed) {
        result = cudaSetDevice(device);
    }
    return fsc_cuda_check(result, "select the device", error);
}

/* The context is put back, and not its device: selecting a device would start it. */
void fsc_cuda_leave(fsc_cuda_scope scope)
{
    if (scope.changed) {
        fsc_driver_set_context(scope.context);
    }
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
