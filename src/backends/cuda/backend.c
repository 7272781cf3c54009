/* A GPU's life, and the queue of work on it. */
#include "backends/cuda/backend.h"

#include <filterscope/device.h>

#include <stdio.h>

#include "backends/cuda/built_in_job.h"
#include "backends/cuda/events.h"
#include "backends/cuda/gl_sharing.h"
#include "backends/cuda/joins.h"
#include "backends/cuda/memory.h"
#include "backends/cuda/ordering.h"
#include "backends/cuda/user_job.h"
#include "backends/cuda/user_module.h"

enum { SMALLEST_BUFFER = 64 << 10 };

static fsc_status start(cuda_device *gpu, fsc_error *error)
{
    struct cudaDeviceProp properties;
    cudaStream_t stream = NULL;
    cudaError_t result = cudaGetDeviceProperties(&properties, gpu->base.number);
    if (result == cudaSuccess) {
        gpu->multiprocessors = properties.multiProcessorCount;
        gpu->architecture = properties.major * 10 + properties.minor;
        (void)snprintf(gpu->base.name, sizeof gpu->base.name, "%s", properties.name);
        result = cudaStreamCreate(&stream);
        gpu->base.stream = stream;
    }
    if (result == cudaSuccess) {
        result = cudaEventCreateWithFlags(&gpu->ordering, cudaEventDisableTiming);
    }
    if (result != cudaSuccess) {
        return fsc_cuda_check(result, "start on the GPU", error);
    }
    result = (cudaError_t)fsc_kernels_probe();
    if (result == cudaErrorNoKernelImageForDevice || result == cudaErrorInvalidDeviceFunction) {
        (void)cudaGetLastError();
        return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                        "this build has no kernels for the %s (sm_%d); from sm_75 up, "
                        "-Dgpu_architectures adds them",
                        gpu->base.name, gpu->architecture);
    }
    return fsc_cuda_check(result, "load the kernels", error);
}

static void close_device(fsc_device *device)
{
    cuda_device *gpu = (cuda_device *)device;
    fsc_cuda_scope scope;
    if (fsc_cuda_enter(device->number, &scope, NULL) == FSC_OK) {
        fsc_scratch_release(device, &gpu->constants);
        fsc_scratch_release(device, &gpu->workspace);
        fsc_cuda_events.destroy(device, gpu->ordering);
        if (device->stream) {
            (void)fsc_cuda_check(cudaStreamDestroy(device->stream), "end a stream", NULL);
        }
        fsc_cuda_leave(scope);
    }
    free(gpu);
}

static fsc_status open_device(int number, const fsc_context_options *options, fsc_device **device,
                              fsc_error *error)
{
    (void)options;
    fsc_status status = fsc_cuda_check_device(number, error);
    if (status != FSC_OK) {
        return status;
    }
    cuda_device *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory to use a GPU");
    }
    gpu->base = (fsc_device){.backend = &fsc_cuda_backend, .number = number};
    fsc_cuda_scope scope;
    status = fsc_cuda_enter(number, &scope, error);
    if (status == FSC_OK) {
        status = start(gpu, error);
        fsc_cuda_leave(scope);
    }
    if (status != FSC_OK) {
        close_device(&gpu->base);
        return status;
    }
    *device = &gpu->base;
    return FSC_OK;
}

static void join(fsc_device *device, const fsc_device *peer)
{
    fsc_cuda_scope scope;
    if (device->number != peer->number && fsc_cuda_enter(device->number, &scope, NULL) == FSC_OK) {
        /* It fails where access is impossible or already on, and transfers work in both cases. */
        (void)fsc_cuda_check(cudaDeviceEnablePeerAccess(peer->number, 0), "reach a peer", NULL);
        fsc_cuda_leave(scope);
    }
}

static size_t held_bytes(const fsc_device *device)
{
    const cuda_device *gpu = (const cuda_device *)device;
    return gpu->constants.size + gpu->workspace.size;
}

static fsc_status begin(fsc_device *device, const fsc_run_options *options, fsc_error *error)
{
    cuda_device *gpu = (cuda_device *)device;
    fsc_status status = fsc_cuda_enter(device->number, &gpu->scope, error);
    if (status != FSC_OK) {
        return status;
    }
    gpu->stream = options->stream ? options->stream : device->stream;
    gpu->asynchronous = options->asynchronous;
    status = fsc_cuda_follow_earlier_work(gpu, gpu->stream, error);
    if (status != FSC_OK) {
        fsc_cuda_leave(gpu->scope);
    }
    return status;
}

static fsc_status end(fsc_device *device, fsc_status status, fsc_error *error)
{
    cuda_device *gpu = (cuda_device *)device;
    /* After a failure the caller may free its frames at once, so nothing may still be running. */
    const cudaError_t result = gpu->asynchronous && status == FSC_OK
                                   ? fsc_cuda_leave_queued(gpu, gpu->stream)
                                   : fsc_cuda_finish(gpu, gpu->stream);
    const fsc_status ending =
        fsc_cuda_check(result, "finish the run", status == FSC_OK ? error : NULL);
    fsc_cuda_leave(gpu->scope);
    return status == FSC_OK ? ending : status;
}

static fsc_status transfer(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                           fsc_error *error)
{
    return fsc_cuda_transfer(device, from, to, ((cuda_device *)device)->stream, error);
}

static fsc_status wait(fsc_device *device, fsc_error *error)
{
    return fsc_cuda_check(cudaStreamSynchronize(((cuda_device *)device)->stream), "finish its work",
                          error);
}

/* Growing a buffer waits for the GPU, so small ones start with room to spare. */
static fsc_status reserve(fsc_device *device, fsc_scratch *buffer, size_t size, fsc_error *error)
{
    return fsc_scratch_reserve(device, buffer,
                               size > 0 && size < SMALLEST_BUFFER ? SMALLEST_BUFFER : size, error);
}

static fsc_status load(fsc_device *device, const void *constants, size_t size, fsc_error *error)
{
    cuda_device *gpu = (cuda_device *)device;
    const fsc_status status = reserve(device, &gpu->constants, size, error);
    if (status != FSC_OK) {
        return status;
    }
    /* From pageable memory, CUDA takes its own copy before it returns. */
    return fsc_cuda_check(
        cudaMemcpyAsync(gpu->constants.bytes, constants, size, cudaMemcpyHostToDevice, gpu->stream),
        "upload the chain", error);
}

static const void *loaded(const cuda_device *gpu, const fsc_job *job, const void *constant)
{
    return gpu->constants.bytes + ((const uint8_t *)constant - job->constants);
}

static fsc_cuda_job with_device(const cuda_device *gpu, const fsc_job *job)
{
    return (fsc_cuda_job){.job = *job,
                          .device_before = loaded(gpu, job, job->before),
                          .device_before_second = loaded(gpu, job, job->before_second),
                          .device_after = loaded(gpu, job, job->after),
                          .device_settings = loaded(gpu, job, job->settings),
                          .workspace = gpu->workspace.bytes,
                          .stream = gpu->stream,
                          .multiprocessors = gpu->multiprocessors};
}

static fsc_user_job as_user_job(const fsc_device *device, const fsc_job *job)
{
    const cuda_device *gpu = (const cuda_device *)device;
    return (fsc_user_job){job, device, gpu->architecture, gpu->workspace.bytes, gpu->stream};
}

static fsc_status compile(fsc_device *device, fsc_user_code *code, fsc_pixel_type source,
                          fsc_text *messages, fsc_error *error)
{
    const fsc_module_request request = {device, ((cuda_device *)device)->architecture, code, source,
                                        FSC_MODULE_USUAL};
    const fsc_module *module = NULL;
    return fsc_user_module_get(&request, &module, messages, error);
}

static fsc_status reserve_workspace(fsc_device *device, const fsc_job *job, fsc_error *error)
{
    size_t size = 0;
    fsc_status status = FSC_OK;
    if (job->kernel->user) {
        const fsc_user_job user = as_user_job(device, job);
        status = fsc_user_job_prepare(&user, &size, error);
    } else {
        size = fsc_built_in_job_workspace(job);
    }
    return status == FSC_OK ? reserve(device, &((cuda_device *)device)->workspace, size, error)
                            : status;
}

static fsc_status run(fsc_device *device, const fsc_job *job, fsc_error *error)
{
    if (job->kernel->user) {
        const fsc_user_job user = as_user_job(device, job);
        return fsc_user_job_run(&user, error);
    }
    const fsc_cuda_job launch = with_device((const cuda_device *)device, job);
    return fsc_cuda_check((cudaError_t)fsc_built_in_job_run(&launch), "run a filter", error);
}

static fsc_status run_joined(fsc_device *device, const fsc_job *first, const fsc_job *second,
                             bool *joined, fsc_error *error)
{
    const fsc_cuda_join *join = fsc_cuda_join_for(first, second);
    *joined = join != NULL;
    if (!join) {
        return FSC_OK;
    }
    const fsc_cuda_job earlier = with_device((const cuda_device *)device, first);
    const fsc_cuda_job later = with_device((const cuda_device *)device, second);
    return fsc_cuda_check((cudaError_t)join->launch(&earlier, &later), "run a filter", error);
}

static fsc_status run_in_order(fsc_device *device, const fsc_job *job, fsc_thread_order order,
                               fsc_error *error)
{
    const fsc_user_job user = as_user_job(device, job);
    return fsc_user_job_run_in_order(&user, order, error);
}

static fsc_status count_levels(fsc_device *device, const fsc_plane *plane, fsc_histogram *histogram,
                               fsc_error *error)
{
    cuda_device *gpu = (cuda_device *)device;
    const fsc_status status = reserve(device, &gpu->workspace, sizeof *histogram, error);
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

const fsc_backend fsc_cuda_backend = {
    .name = "cuda",
    .memory = FSC_MEMORY_CUDA,
    .count = fsc_device_count,
    .open = open_device,
    .close = close_device,
    .join = join,
    .allocate = fsc_cuda_allocate,
    .release = fsc_cuda_release,
    .transfer_for_other = fsc_cuda_transfer_for_other,
    .held_bytes = held_bytes,
    .begin = begin,
    .can_access = fsc_cuda_can_access,
    .transfer = transfer,
    .wait = wait,
    .load = load,
    .compile = compile,
    .reserve = reserve_workspace,
    .run = run,
    .run_joined = run_joined,
    .run_in_order = run_in_order,
    .histogram = count_levels,
    .end = end,
    .events = &fsc_cuda_events,
    .gl_sharing = &fsc_cuda_gl_sharing,
};
