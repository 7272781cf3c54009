#include "backends/opencl/memory.h"

#include "platform/memory.h"

enum { MEGABYTE = 1000000 };

typedef struct allocation {
    struct allocation *next;
    uint8_t *start;
    size_t size;
    fsc_opencl_gpu *gpu;
    cl_mem buffer;
} allocation;

/* The whole process's, as addresses are. A context holds only a few, so a list will do. */
static allocation *allocations;
static os_mutex lock;

/* The link to the allocation that holds `address`, or to NULL. The caller holds the lock. */
static allocation **link_to(const void *address)
{
    allocation **link = &allocations;
    while (*link && (uintptr_t)address - (uintptr_t)(*link)->start >= (*link)->size) {
        link = &(*link)->next;
    }
    return link;
}

fsc_opencl_place fsc_opencl_find(const void *address, size_t size)
{
    fsc_opencl_place place = {0};
    os_mutex_lock(&lock);
    const allocation *found = *link_to(address);
    const size_t offset = found ? (size_t)((const uint8_t *)address - found->start) : 0;
    if (found && size <= found->size - offset) {
        place = (fsc_opencl_place){found->gpu, found->buffer, offset};
    }
    os_mutex_unlock(&lock);
    return place;
}

static void destroy(allocation *entry)
{
    if (entry->buffer) {
        (void)fsc_cl.ReleaseMemObject(entry->buffer);
    }
    if (entry->start) {
        os_release_addresses(entry->start, entry->size);
    }
    free(entry);
}

/* Drivers find the memory only at a buffer's first use. Moving it to the device is such a use, so a
 * lack of memory shows here, before a run has written anything. */
static cl_int create_buffer(allocation *entry)
{
    const fsc_opencl_gpu *gpu = entry->gpu;
    cl_int result = CL_SUCCESS;
    entry->buffer =
        fsc_cl.CreateBuffer(gpu->context, CL_MEM_READ_WRITE, entry->size, NULL, &result);
    if (result == CL_SUCCESS) {
        result = fsc_cl.EnqueueMigrateMemObjects(
            gpu->queue, 1, &entry->buffer, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, NULL, NULL);
    }
    if (result == CL_SUCCESS) {
        result = fsc_cl.Finish(gpu->queue);
    }
    return result == CL_OUT_OF_RESOURCES ? CL_MEM_OBJECT_ALLOCATION_FAILURE : result;
}

fsc_status fsc_opencl_allocate(fsc_device *device, fsc_memory memory, size_t size, void **bytes,
                               fsc_error *error)
{
    (void)memory;
    fsc_status status = fsc_opencl_start(error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_opencl_gpu *gpu = ((fsc_opencl_device *)device)->gpu;
    const size_t megabytes = (size + MEGABYTE - 1) / MEGABYTE;
    allocation *entry = malloc(sizeof *entry);
    if (!entry) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a frame's record");
    }
    *entry = (allocation){.start = os_reserve_addresses(size), .size = size, .gpu = gpu};
    status = fsc_opencl_check(entry->start ? create_buffer(entry) : CL_OUT_OF_HOST_MEMORY,
                              "allocate memory", error);
    if (status != FSC_OK) {
        destroy(entry);
        if (size > gpu->largest_buffer) {
            return fsc_fail(error, FSC_ERROR_DEVICE_MEMORY,
                            "the %s allows no buffer over %zu MB, and one of %zu MB is needed",
                            device->name, gpu->largest_buffer / MEGABYTE, megabytes);
        }
        return status != FSC_ERROR_DEVICE_MEMORY
                   ? status
                   : fsc_fail(error, status, "the %s is out of memory: %zu MB more are needed",
                              device->name, megabytes);
    }
    *bytes = entry->start;
    os_mutex_lock(&lock);
    entry->next = allocations;
    allocations = entry;
    os_mutex_unlock(&lock);
    return FSC_OK;
}

/* OpenCL itself keeps a buffer until the work that uses it is done. */
void fsc_opencl_release(void *bytes, fsc_memory memory)
{
    (void)memory;
    if (!bytes || fsc_opencl_start(NULL) != FSC_OK) {
        return;
    }
    os_mutex_lock(&lock);
    allocation **link = link_to(bytes);
    allocation *entry = *link;
    if (entry) {
        *link = entry->next;
    }
    os_mutex_unlock(&lock);
    if (entry) {
        destroy(entry);
    }
}

fsc_status fsc_opencl_locate(const fsc_plane *plane, const char *role, fsc_opencl_place *place,
                             fsc_error *error)
{
    *place = (fsc_opencl_place){0};
    if (plane->memory != FSC_MEMORY_OPENCL) {
        return FSC_OK;
    }
    *place = fsc_opencl_find(fsc_plane_start(plane), fsc_plane_span(plane));
    return place->buffer ? FSC_OK
                         : fsc_fail(error, FSC_ERROR_ARGUMENT,
                                    "the %s is marked as OpenCL memory, but does not lie within a "
                                    "frame that was created there",
                                    role);
}

fsc_status fsc_opencl_can_access(fsc_device *device, const fsc_plane *plane, const char *role,
                                 bool *accessible, fsc_error *error)
{
    fsc_opencl_place place;
    const fsc_status status = fsc_opencl_locate(plane, role, &place, error);
    *accessible = place.gpu == ((fsc_opencl_device *)device)->gpu;
    return status;
}
