#include "cuda/gpu.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/frame.h"
#include "cuda/kernels.h"
#include "cuda/runtime.h"

enum { MEGABYTE = 1000000, SMALLEST_BUFFER = 64 << 10 };

typedef struct device_buffer {
    uint8_t *bytes;
    size_t size;
} device_buffer;

struct fsc_gpu {
    int device;
    int multiprocessors;
    char name[256];
    cudaStream_t own_stream;
    /* Orders a caller's stream with our own, before and after a run, so that two runs on
     * different streams never use the scratch memory at once. */
    cudaEvent_t handover;
    device_buffer constants;
    uint64_t constants_generation;
    device_buffer workspace;
    /* Between fsc_gpu_begin and fsc_gpu_end. */
    cudaStream_t stream;
    int previous_device;
};

static fsc_status start(fsc_gpu *gpu, fsc_error *error)
{
    struct cudaDeviceProp properties;
    cudaError_t result = cudaGetDeviceProperties(&properties, gpu->device);
    if (result == cudaSuccess) {
        gpu->multiprocessors = properties.multiProcessorCount;
        (void)snprintf(gpu->name, sizeof gpu->name, "%s", properties.name);
        result = cudaStreamCreate(&gpu->own_stream);
    }
    if (result == cudaSuccess) {
        result = cudaEventCreateWithFlags(&gpu->handover, cudaEventDisableTiming);
    }
    if (result != cudaSuccess) {
        return fsc_cuda_check(result, "start on the GPU", error);
    }
    result = (cudaError_t)fsc_kernels_probe();
    if (result == cudaErrorNoKernelImageForDevice || result == cudaErrorInvalidDeviceFunction) {
        (void)cudaGetLastError();
        int capability = properties.major * 10 + properties.minor;
        return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                        "this build has no kernels for the %s (sm_%d); from sm_75 up, "
                        "-Dgpu_architectures adds them",
                        gpu->name, capability);
    }
    return fsc_cuda_check(result, "load the kernels", error);
}

fsc_status fsc_gpu_create(int device, fsc_gpu **gpu, fsc_error *error)
{
    int previous = 0;
    fsc_status status = fsc_cuda_check_device(device, error);
    if (status == FSC_OK) {
        status = fsc_cuda_enter(device, &previous, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    fsc_gpu *made = calloc(1, sizeof *made);
    if (made) {
        made->device = device;
        status = start(made, error);
    } else {
        status = fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory to use a GPU");
    }
    fsc_cuda_leave(previous);
    if (status != FSC_OK) {
        fsc_gpu_destroy(made);
        return status;
    }
    *gpu = made;
    return FSC_OK;
}

void fsc_gpu_destroy(fsc_gpu *gpu)
{
    if (!gpu) {
        return;
    }
    fsc_gpu_free(gpu->constants.bytes, FSC_MEMORY_CUDA);
    fsc_gpu_free(gpu->workspace.bytes, FSC_MEMORY_CUDA);
    fsc_gpu_event_destroy(gpu->handover);
    int previous = 0;
    if (gpu->own_stream && fsc_cuda_enter(gpu->device, &previous, NULL) == FSC_OK) {
        (void)fsc_cuda_check(cudaStreamDestroy(gpu->own_stream), "end a stream", NULL);
        fsc_cuda_leave(previous);
    }
    free(gpu);
}

const char *fsc_gpu_name(const fsc_gpu *gpu)
{
    return gpu->name;
}

void *fsc_gpu_stream(const fsc_gpu *gpu)
{
    return gpu->own_stream;
}

size_t fsc_gpu_scratch_bytes(const fsc_gpu *gpu)
{
    return gpu->constants.size + gpu->workspace.size;
}

fsc_status fsc_gpu_wait(fsc_gpu *gpu, fsc_error *error)
{
    fsc_status status = fsc_gpu_begin(gpu, NULL, error);
    return status == FSC_OK ? fsc_gpu_end(gpu, FSC_OK, true, error) : status;
}

void fsc_gpu_reach_peer(fsc_gpu *gpu, const fsc_gpu *peer)
{
    int previous = 0;
    if (gpu->device != peer->device && fsc_cuda_enter(gpu->device, &previous, NULL) == FSC_OK) {
        /* It fails where access is impossible or already on, and transfers work in both cases. */
        (void)fsc_cuda_check(cudaDeviceEnablePeerAccess(peer->device, 0), "reach a peer", NULL);
        fsc_cuda_leave(previous);
    }
}

fsc_status fsc_gpu_allocate(fsc_gpu *gpu, fsc_memory memory, size_t size, void **bytes,
                            fsc_error *error)
{
    int previous = 0;
    fsc_status status = fsc_cuda_enter(gpu->device, &previous, error);
    if (status != FSC_OK) {
        return status;
    }
    bool pinned = memory == FSC_MEMORY_PINNED;
    cudaError_t result =
        pinned ? cudaHostAlloc(bytes, size, cudaHostAllocPortable) : cudaMalloc(bytes, size);
    fsc_cuda_leave(previous);
    status = fsc_cuda_check(result, "allocate memory", error);
    if (status == FSC_ERROR_DEVICE_MEMORY) {
        size_t megabytes = (size + MEGABYTE - 1) / MEGABYTE;
        return pinned ? fsc_fail(error, FSC_ERROR_MEMORY, "%zu MB of memory could not be pinned",
                                 megabytes)
                      : fsc_fail(error, status, "the %s is out of memory: %zu MB more are needed",
                                 gpu->name, megabytes);
    }
    return status;
}

void fsc_gpu_free(void *bytes, fsc_memory memory)
{
    if (!bytes) {
        return;
    }
    /* On its own device, so that the wait is for that one and no other is started. */
    struct cudaPointerAttributes attributes;
    int previous = 0;
    if (fsc_cuda_check(cudaPointerGetAttributes(&attributes, bytes), "free", NULL) == FSC_OK &&
        fsc_cuda_enter(attributes.device, &previous, NULL) == FSC_OK) {
        cudaError_t result = memory == FSC_MEMORY_PINNED ? cudaFreeHost(bytes) : cudaFree(bytes);
        (void)fsc_cuda_check(result, "free", NULL);
        fsc_cuda_leave(previous);
    }
}

fsc_status fsc_gpu_event_create(fsc_gpu *gpu, void **event, fsc_error *error)
{
    fsc_status status = fsc_gpu_begin(gpu, NULL, error);
    if (status != FSC_OK) {
        return status;
    }
    cudaEvent_t made = NULL;
    status = fsc_cuda_check(cudaEventCreate(&made), "make an event", error);
    *event = made;
    return fsc_gpu_end(gpu, status, false, error);
}

void fsc_gpu_event_destroy(void *event)
{
    if (event) {
        (void)fsc_cuda_check(cudaEventDestroy(event), "end an event", NULL);
    }
}

fsc_status fsc_gpu_event_record(fsc_gpu *gpu, void *event, fsc_error *error)
{
    fsc_status status = fsc_gpu_begin(gpu, NULL, error);
    if (status != FSC_OK) {
        return status;
    }
    status = fsc_cuda_check(cudaEventRecord(event, gpu->stream), "record an event", error);
    return fsc_gpu_end(gpu, status, false, error);
}

fsc_status fsc_gpu_event_span(void *first, void *last, double *milliseconds, fsc_error *error)
{
    float span = 0;
    cudaError_t result = cudaEventSynchronize(first);
    if (result == cudaSuccess) {
        result = cudaEventSynchronize(last);
    }
    if (result == cudaSuccess) {
        result = cudaEventElapsedTime(&span, first, last);
    }
    *milliseconds = span;
    return fsc_cuda_check(result, "time the run", error);
}

static cudaError_t hand_over(const fsc_gpu *gpu, cudaStream_t from, cudaStream_t to)
{
    if (from == to) {
        return cudaSuccess;
    }
    cudaError_t result = cudaEventRecord(gpu->handover, from);
    return result == cudaSuccess ? cudaStreamWaitEvent(to, gpu->handover, 0) : result;
}

fsc_status fsc_gpu_begin(fsc_gpu *gpu, void *stream, fsc_error *error)
{
    fsc_status status = fsc_cuda_enter(gpu->device, &gpu->previous_device, error);
    if (status != FSC_OK) {
        return status;
    }
    gpu->stream = stream ? stream : gpu->own_stream;
    status = fsc_cuda_check(hand_over(gpu, gpu->own_stream, gpu->stream), "use the stream", error);
    if (status != FSC_OK) {
        fsc_cuda_leave(gpu->previous_device);
    }
    return status;
}

fsc_status fsc_gpu_end(fsc_gpu *gpu, fsc_status status, bool wait, fsc_error *error)
{
    /* After a failure the caller may free its frames at once, so nothing may still be running. */
    cudaError_t result = wait || status != FSC_OK ? cudaStreamSynchronize(gpu->stream)
                                                  : hand_over(gpu, gpu->stream, gpu->own_stream);
    fsc_status ending = fsc_cuda_check(result, "finish the run", status == FSC_OK ? error : NULL);
    fsc_cuda_leave(gpu->previous_device);
    return status == FSC_OK ? ending : status;
}

/* A kernel that strays would cost the whole process its GPU, so this looks at both ends. */
static fsc_status locate(const fsc_frame *frame, const char *role,
                         struct cudaPointerAttributes *attributes, fsc_error *error)
{
    const uint8_t *ends[] = {frame->pixels, (uint8_t *)frame->pixels + fsc_frame_span(frame) - 1};
    for (int end = 0; end < 2; end++) {
        fsc_status status = fsc_cuda_check(cudaPointerGetAttributes(attributes, ends[end]),
                                           "find the frame's memory", error);
        if (status != FSC_OK) {
            return status;
        }
        if (attributes->type == cudaMemoryTypeUnregistered) {
            return fsc_fail(error, FSC_ERROR_ARGUMENT,
                            "the %s is marked as CUDA memory, but its %s pixel is not in any", role,
                            end ? "last" : "first");
        }
    }
    return FSC_OK;
}

fsc_status fsc_gpu_holds(fsc_gpu *gpu, const fsc_frame *frame, const char *role, bool *local,
                         fsc_error *error)
{
    struct cudaPointerAttributes attributes = {.type = cudaMemoryTypeUnregistered};
    fsc_status status =
        frame->memory == FSC_MEMORY_CUDA ? locate(frame, role, &attributes, error) : FSC_OK;
    *local = attributes.type == cudaMemoryTypeManaged ||
             (attributes.type == cudaMemoryTypeDevice && attributes.device == gpu->device);
    return status;
}

static fsc_status copy_rows(const fsc_frame *source, const fsc_frame *destination,
                            cudaStream_t stream, fsc_error *error)
{
    size_t row = (size_t)source->width * 4;
    size_t rows = (size_t)source->height;
    cudaError_t result =
        source->stride == row && destination->stride == row
            ? cudaMemcpyAsync(destination->pixels, source->pixels, row * rows, cudaMemcpyDefault,
                              stream)
            : cudaMemcpy2DAsync(destination->pixels, destination->stride, source->pixels,
                                source->stride, row, rows, cudaMemcpyDefault, stream);
    return fsc_cuda_check(result, "copy the frame", error);
}

fsc_status fsc_gpu_transfer(fsc_gpu *gpu, const fsc_frame *source, const fsc_frame *destination,
                            fsc_error *error)
{
    return copy_rows(source, destination, gpu->stream, error);
}

fsc_status fsc_gpu_transfer_for_cpu(const fsc_frame *source, const fsc_frame *destination,
                                    void *stream, fsc_error *error)
{
    bool reads = source->memory == FSC_MEMORY_CUDA;
    struct cudaPointerAttributes attributes;
    int previous = 0;
    fsc_status status = fsc_cuda_check_device(0, error);
    if (status == FSC_OK) {
        status = locate(reads ? source : destination, reads ? "source" : "destination", &attributes,
                        error);
    }
    if (status == FSC_OK) {
        status = fsc_cuda_enter(attributes.device, &previous, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    /* The default stream would wait for every other context's work as well. */
    cudaStream_t chosen = stream ? stream : cudaStreamPerThread;
    status = copy_rows(source, destination, chosen, error);
    if (status == FSC_OK) {
        status = fsc_cuda_check(cudaStreamSynchronize(chosen), "copy the frame", error);
    }
    fsc_cuda_leave(previous);
    return status;
}

static fsc_status reserve(fsc_gpu *gpu, device_buffer *buffer, size_t size, fsc_error *error)
{
    if (buffer->size >= size) {
        return FSC_OK;
    }
    fsc_gpu_free(buffer->bytes, FSC_MEMORY_CUDA);
    *buffer = (device_buffer){0};
    size = size < SMALLEST_BUFFER ? SMALLEST_BUFFER : size;
    void *bytes = NULL;
    fsc_status status = fsc_gpu_allocate(gpu, FSC_MEMORY_CUDA, size, &bytes, error);
    if (status == FSC_OK) {
        *buffer = (device_buffer){bytes, size};
    }
    return status;
}

static fsc_status upload_constants(fsc_gpu *gpu, const fsc_plan *plan, fsc_error *error)
{
    fsc_status status = reserve(gpu, &gpu->constants, plan->constants_size, error);
    if (status != FSC_OK) {
        return status;
    }
    /* From pageable memory, CUDA takes its own copy before it returns. */
    status =
        fsc_cuda_check(cudaMemcpyAsync(gpu->constants.bytes, plan->constants, plan->constants_size,
                                       cudaMemcpyHostToDevice, gpu->stream),
                       "upload the chain", error);
    if (status == FSC_OK) {
        gpu->constants_generation = plan->generation;
    }
    return status;
}

fsc_status fsc_gpu_prepare(fsc_gpu *gpu, const fsc_plan *plan, int width, int height,
                           fsc_error *error)
{
    size_t largest = 0;
    for (int index = 0; index < plan->pass_count; index++) {
        const fsc_pass *pass = &plan->passes[index];
        const fsc_kernel *kernel = pass->operation->cuda;
        if (kernel->workspace) {
            size_t size = kernel->workspace(plan->constants + pass->settings, width, height);
            largest = size > largest ? size : largest;
        }
    }
    fsc_status status = reserve(gpu, &gpu->workspace, largest, error);
    if (status == FSC_OK && gpu->constants_generation != plan->generation) {
        status = upload_constants(gpu, plan, error);
    }
    return status;
}

fsc_status fsc_gpu_launch(fsc_gpu *gpu, const fsc_pass *pass, const fsc_job *job, fsc_error *error)
{
    const uint8_t *constants = gpu->constants.bytes;
    const fsc_cuda_job launch = {.job = *job,
                                 .device_before = (const fsc_point *)(constants + pass->before),
                                 .device_after = (const fsc_point *)(constants + pass->after),
                                 .device_settings = constants + pass->settings,
                                 .workspace = gpu->workspace.bytes,
                                 .stream = gpu->stream,
                                 .multiprocessors = gpu->multiprocessors};
    return fsc_cuda_check((cudaError_t)pass->operation->cuda->launch(&launch), "run a filter",
                          error);
}

fsc_status fsc_gpu_histogram(fsc_gpu *gpu, const fsc_plane *plane, fsc_histogram *histogram,
                             fsc_error *error)
{
    fsc_status status = reserve(gpu, &gpu->workspace, sizeof *histogram, error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_histogram *counts = (fsc_histogram *)gpu->workspace.bytes;
    cudaError_t result =
        (cudaError_t)fsc_kernels_count_levels(plane, counts, gpu->multiprocessors, gpu->stream);
    if (result == cudaSuccess) {
        result = cudaMemcpyAsync(histogram, counts, sizeof *histogram, cudaMemcpyDeviceToHost,
                                 gpu->stream);
    }
    return fsc_cuda_check(result, "count the frame's levels", error);
}
