#include "backends/cuda/events.h"

#include "backends/cuda/ordering.h"
#include "backends/cuda/runtime.h"

static fsc_status create(fsc_device *device, void **event, fsc_error *error)
{
    fsc_cuda_scope scope;
    cudaEvent_t made = NULL;
    fsc_status status = fsc_cuda_enter(device->number, &scope, error);
    if (status == FSC_OK) {
        status = fsc_cuda_check(cudaEventCreate(&made), "make an event", error);
        fsc_cuda_leave(scope);
    }
    *event = made;
    return status;
}

static void destroy(fsc_device *device, void *event)
{
    fsc_cuda_scope scope;
    if (event && fsc_cuda_enter(device->number, &scope, NULL) == FSC_OK) {
        (void)fsc_cuda_check(cudaEventDestroy(event), "end an event", NULL);
        fsc_cuda_leave(scope);
    }
}

static fsc_status record(fsc_device *device, void *event, fsc_error *error)
{
    fsc_cuda_scope scope;
    fsc_status status = fsc_cuda_enter(device->number, &scope, error);
    if (status != FSC_OK) {
        return status;
    }
    status = fsc_cuda_follow_earlier_work((cuda_device *)device, device->stream, error);
    if (status == FSC_OK) {
        status = fsc_cuda_check(cudaEventRecord(event, device->stream), "record an event", error);
    }
    fsc_cuda_leave(scope);
    return status;
}

static fsc_status span(fsc_device *device, void *first, void *last, double *milliseconds,
                       fsc_error *error)
{
    fsc_cuda_scope scope;
    fsc_status status = fsc_cuda_enter(device->number, &scope, error);
    if (status != FSC_OK) {
        return status;
    }
    float elapsed = 0;
    cudaError_t result = cudaEventSynchronize(first);
    if (result == cudaSuccess) {
        result = cudaEventSynchronize(last);
    }
    if (result == cudaSuccess) {
        result = cudaEventElapsedTime(&elapsed, first, last);
    }
    *milliseconds = elapsed;
    status = fsc_cuda_check(result, "time the run", error);
    fsc_cuda_leave(scope);
    return status;
}

const fsc_events fsc_cuda_events = {create, destroy, record, span};
