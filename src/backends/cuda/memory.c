#include "backends/cuda/memory.h"

#include "backends/cuda/copy_rows.h"
#include "backends/cuda/driver.h"
#include "backends/cuda/runtime.h"

enum { MEGABYTE = 1000000 };

fsc_status fsc_cuda_allocate(fsc_device *device, fsc_memory memory, size_t size, void **bytes,
                             fsc_error *error)
{
    fsc_cuda_scope scope;
    fsc_status status = fsc_cuda_enter(device->number, &scope, error);
    if (status != FSC_OK) {
        return status;
    }
    const bool pinned = memory == FSC_MEMORY_PINNED;
    const cudaError_t result =
        pinned ? cudaHostAlloc(bytes, size, cudaHostAllocPortable) : cudaMalloc(bytes, size);
    status = fsc_cuda_check(result, "allocate memory", error);
    fsc_cuda_leave(scope);
    if (status == FSC_ERROR_DEVICE_MEMORY) {
        const size_t megabytes = (size + MEGABYTE - 1) / MEGABYTE;
        return pinned ? fsc_fail(error, FSC_ERROR_MEMORY, "%zu MB of memory could not be pinned",
                                 megabytes)
                      : fsc_fail(error, status, "the %s is out of memory: %zu MB more are needed",
                                 device->name, megabytes);
    }
    return status;
}

/* On the memory's own device, so that the wait is for that one and no other is started. */
void fsc_cuda_release(void *bytes, fsc_memory memory)
{
    struct cudaPointerAttributes found;
    fsc_cuda_scope scope;
    if (bytes && !fsc_cuda_inherited() && fsc_driver_find_memory(bytes, &found) == cudaSuccess &&
        found.type != cudaMemoryTypeUnregistered &&
        fsc_cuda_enter(found.device, &scope, NULL) == FSC_OK) {
        (void)fsc_cuda_check(memory == FSC_MEMORY_PINNED ? cudaFreeHost(bytes) : cudaFree(bytes),
                             "free", NULL);
        fsc_cuda_leave(scope);
    }
}

/* Leaves `found` alone for a plane that claims no CUDA memory. A kernel that strays would cost the
 * whole process its GPU, so this looks at both ends. */
static fsc_status locate(const fsc_plane *plane, const char *role,
                         struct cudaPointerAttributes *found, fsc_error *error)
{
    const uint8_t *start = fsc_plane_start(plane);
    const uint8_t *ends[] = {start, start + fsc_plane_span(plane) - 1};
    for (int end = 0; plane->memory == FSC_MEMORY_CUDA && end < 2; end++) {
        const fsc_status status = fsc_cuda_check(fsc_driver_find_memory(ends[end], found),
                                                 "find the frame's memory", error);
        if (status != FSC_OK) {
            return status;
        }
        if (found->type == cudaMemoryTypeUnregistered) {
            return fsc_fail(error, FSC_ERROR_ARGUMENT,
                            "the %s is marked as CUDA memory, but its %s pixel is not in any", role,
                            end ? "last" : "first");
        }
    }
    return FSC_OK;
}

fsc_status fsc_cuda_can_access(fsc_device *device, const fsc_plane *plane, const char *role,
                               bool *accessible, fsc_error *error)
{
    struct cudaPointerAttributes found = {.type = cudaMemoryTypeUnregistered};
    const fsc_status status = locate(plane, role, &found, error);
    *accessible = found.type == cudaMemoryTypeManaged ||
                  (found.type == cudaMemoryTypeDevice && found.device == device->number);
    return status;
}

static cudaError_t copy_rows(const fsc_plane *from, const fsc_plane *to, void *stream)
{
    const size_t row = fsc_plane_row_bytes(from);
    const size_t rows = (size_t)from->height * (size_t)from->frames;
    const size_t from_stride = (size_t)llabs(from->stride);
    const size_t to_stride = (size_t)llabs(to->stride);
    return from_stride == row && to_stride == row
               ? cudaMemcpyAsync(fsc_plane_start(to), fsc_plane_start(from), row * rows,
                                 cudaMemcpyDefault, stream)
               : cudaMemcpy2DAsync(fsc_plane_start(to), to_stride, fsc_plane_start(from),
                                   from_stride, row, rows, cudaMemcpyDefault, stream);
}

fsc_status fsc_cuda_copy(const fsc_plane *from, const fsc_plane *to, void *stream, fsc_error *error)
{
    const int at_once =
        fsc_plane_is_one_column(from) && fsc_plane_is_one_column(to) ? to->frames : 1;
    cudaError_t result = cudaSuccess;
    for (int first = 0; result == cudaSuccess && first < to->frames; first += at_once) {
        const fsc_plane ends[] = {fsc_plane_frames(from, first, at_once),
                                  fsc_plane_frames(to, first, at_once)};
        result = copy_rows(&ends[0], &ends[1], stream);
    }
    return fsc_cuda_check(result, "copy the frame", error);
}

static bool is_on(fsc_device *device, const fsc_plane *plane)
{
    bool accessible = false;
    return fsc_cuda_can_access(device, plane, "frame", &accessible, NULL) == FSC_OK && accessible;
}

fsc_status fsc_cuda_transfer(fsc_device *device, const fsc_plane *from, const fsc_plane *to,
                             void *stream, fsc_error *error)
{
    if ((fsc_plane_is_one_column(from) && fsc_plane_is_one_column(to)) || !is_on(device, from) ||
        !is_on(device, to)) {
        return fsc_cuda_copy(from, to, stream, error);
    }
    return fsc_cuda_check((cudaError_t)fsc_kernels_copy_rows(from, to, stream), "copy the frames",
                          error);
}

fsc_status fsc_cuda_transfer_for_other(const fsc_plane *from, const fsc_plane *to, void *stream,
                                       fsc_error *error)
{
    struct cudaPointerAttributes found = {.type = cudaMemoryTypeUnregistered};
    fsc_cuda_scope scope;
    fsc_status status = fsc_cuda_check_device(0, error);
    if (status == FSC_OK) {
        status = locate(from, "source", &found, error);
    }
    if (status == FSC_OK) {
        status = locate(to, "destination", &found, error);
    }
    if (status == FSC_OK) {
        status = fsc_cuda_enter(found.device, &scope, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    /* The default stream would wait for every other context's work as well. */
    cudaStream_t chosen = stream ? stream : cudaStreamPerThread;
    status = fsc_cuda_copy(from, to, chosen, error);
    if (status == FSC_OK) {
        status = fsc_cuda_check(cudaStreamSynchronize(chosen), "copy the frame", error);
    }
    fsc_cuda_leave(scope);
    return status;
}
