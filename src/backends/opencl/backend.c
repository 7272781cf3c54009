/* A device's life, and the queue of work on it. */
#include "backends/opencl/backend.h"

#include <stdio.h>
#include <string.h>

#include "backends/opencl/built_in_job.h"
#include "backends/opencl/copies.h"
#include "backends/opencl/events.h"
#include "backends/opencl/memory.h"
#include "backends/opencl/user_job.h"

static void close_device(fsc_device *device)
{
    fsc_opencl_device *own = (fsc_opencl_device *)device;
    if (own->queue && fsc_opencl_start(NULL) == FSC_OK) {
        (void)fsc_cl.Finish(own->queue);
        (void)fsc_cl.ReleaseCommandQueue(own->queue);
    }
    fsc_scratch_release(device, &own->constants);
    fsc_scratch_release(device, &own->workspace);
    free(own->cache_folder);
    free(own);
}

static cl_int start(fsc_opencl_device *own, const char *cache_folder)
{
    const fsc_opencl_gpu *gpu = own->gpu;
    own->base = (fsc_device){.backend = &fsc_opencl_backend, .number = FSC_DEVICE_OPENCL};
    (void)snprintf(own->base.name, sizeof own->base.name, "%.200s (OpenCL%s)", gpu->info.name,
                   gpu->info.fault.status == FSC_OK ? "" : ", inexact");
    own->cache_folder = cache_folder ? strdup(cache_folder) : NULL;
    if (cache_folder && !own->cache_folder) {
        return CL_OUT_OF_HOST_MEMORY;
    }
    cl_int result = CL_SUCCESS;
    own->queue =
        fsc_cl.CreateCommandQueue(gpu->context, gpu->id, CL_QUEUE_PROFILING_ENABLE, &result);
    own->base.stream = own->queue;
    return result;
}

static fsc_status open_device(int number, const fsc_context_options *options, fsc_device **device,
                              fsc_error *error)
{
    fsc_opencl_gpu *gpu = NULL;
    fsc_status status = fsc_opencl_gpu_open(number, &gpu, error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_opencl_device *own = calloc(1, sizeof *own);
    if (!own) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "there is not enough memory to use a GPU");
    }
    own->gpu = gpu;
    status = fsc_opencl_check(start(own, options->cache_folder), "start on the device", error);
    if (status != FSC_OK) {
        close_device(&own->base);
        return status;
    }
    *device = &own->base;
    return FSC_OK;
}

static size_t held_bytes(const fsc_device *device)
{
    const fsc_opencl_device *own = (const fsc_opencl_device *)device;
    return own->constants.size + own->workspace.size;
}

static fsc_status begin(fsc_device *device, const fsc_run_options *options, fsc_error *error)
{
    ((fsc_opencl_device *)device)->asynchronous = options->asynchronous;
    return fsc_opencl_start(error);
}

static fsc_status wait(fsc_device *device, fsc_error *error)
{
    return fsc_opencl_check(fsc_cl.Finish(((fsc_opencl_device *)device)->queue), "finish the run",
                            error);
}

static fsc_status end(fsc_device *device, fsc_status status, fsc_error *error)
{
    const fsc_opencl_device *own = (const fsc_opencl_device *)device;
    if (status != FSC_OK) {
        (void)wait(device, NULL);
        return status;
    }
    return own->asynchronous ? fsc_opencl_check(fsc_cl.Flush(own->queue), "start the run", error)
                             : wait(device, error);
}

static fsc_status load(fsc_device *device, const void *constants, size_t size, fsc_error *error)
{
    fsc_opencl_device *own = (fsc_opencl_device *)device;
    const fsc_status status = fsc_scratch_reserve(device, &own->constants, size, error);
    if (status != FSC_OK) {
        return status;
    }
    cl_mem buffer = fsc_opencl_find(own->constants.bytes, size).buffer;
    return fsc_opencl_check(
        fsc_cl.EnqueueWriteBuffer(own->queue, buffer, CL_TRUE, 0, size, constants, 0, NULL, NULL),
        "send the filters' settings", error);
}

/* Code that does not compile ends a run before any pass has written. */
static fsc_status reserve(fsc_device *device, const fsc_job *job, fsc_error *error)
{
    fsc_user_code *code = job->kernel->user;
    return code
               ? fsc_opencl_compile_user(device, code, fsc_pixel_type_of(&job->source), NULL, error)
               : fsc_opencl_reserve_built_in((fsc_opencl_device *)device, job, error);
}

static fsc_status run(fsc_device *device, const fsc_job *job, fsc_error *error)
{
    const fsc_opencl_device *own = (const fsc_opencl_device *)device;
    return job->kernel->user ? fsc_opencl_run_user(own, job, error)
                             : fsc_opencl_run_built_in(own, job, error);
}

const fsc_backend fsc_opencl_backend = {
    .name = "opencl",
    .memory = FSC_MEMORY_OPENCL,
    .count = fsc_opencl_device_count,
    .open = open_device,
    .close = close_device,
    .allocate = fsc_opencl_allocate,
    .release = fsc_opencl_release,
    .transfer_for_other = fsc_opencl_transfer_for_other,
    .held_bytes = held_bytes,
    .begin = begin,
    .can_access = fsc_opencl_can_access,
    .transfer = fsc_opencl_transfer,
    .wait = wait,
    .load = load,
    .compile = fsc_opencl_compile_user,
    .reserve = reserve,
    .run = run,
    .end = end,
    .events = &fsc_opencl_events,
};
