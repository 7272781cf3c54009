/* A picture's buffer and its textures are registered once and mapped together. The run writes the
 * buffer, and CUDA copies that into the textures before the one unmap, which takes half as long as
 * leaving the copy to glTexSubImage2D. */
#include "backends/cuda/gl_sharing.h"

#include <string.h>

#include "backends/cuda/runtime.h"
#include "fsc_glad.h"

/* After glad's header, which keeps this from asking for the system's own GL/gl.h. */
#include <cuda_gl_interop.h>

enum { MAX_GL_DEVICES = 8 };

struct fsc_registration {
    const fsc_gl_objects *objects;
    int count;
    cudaGraphicsResource_t resources[]; /* the buffer, then the tiles */
};

static fsc_status find_device(const char *renderer, int *number, fsc_error *error)
{
    unsigned count = 0;
    int devices[MAX_GL_DEVICES];
    /* Under another vendor's GL this gives cudaErrorUnknown, not cudaErrorNoDevice. */
    const fsc_status status =
        fsc_cuda_check(cudaGLGetDevices(&count, devices, MAX_GL_DEVICES, cudaGLDeviceListAll),
                       "find OpenGL's device", error);
    if (status == FSC_ERROR_DEVICE_LOST) {
        return status;
    }
    if (status != FSC_OK || count == 0) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                        "OpenGL runs on \"%s\", with which CUDA cannot share memory", renderer);
    }
    *number = devices[0];
    return FSC_OK;
}

static fsc_status register_each(fsc_registration *made, fsc_error *error)
{
    const fsc_gl_objects *objects = made->objects;
    cudaError_t result = cudaGraphicsGLRegisterBuffer(&made->resources[0], objects->buffer,
                                                      cudaGraphicsRegisterFlagsNone);
    made->count = result == cudaSuccess;
    for (int index = 0; index < objects->tile_count && result == cudaSuccess; index++) {
        result =
            cudaGraphicsGLRegisterImage(&made->resources[1 + index], objects->tiles[index].texture,
                                        GL_TEXTURE_2D, cudaGraphicsRegisterFlagsNone);
        made->count += result == cudaSuccess;
    }
    return fsc_cuda_check(
        result, made->count ? "register an OpenGL texture" : "register an OpenGL buffer", error);
}

static void unregister_objects(fsc_device *device, fsc_registration *registration, bool has_gl)
{
    fsc_cuda_scope scope;
    if (has_gl && fsc_cuda_enter(device->number, &scope, NULL) == FSC_OK) {
        for (int index = 0; index < registration->count; index++) {
            fsc_cuda_check(cudaGraphicsUnregisterResource(registration->resources[index]),
                           "unregister an OpenGL object", NULL);
        }
        fsc_cuda_leave(scope);
    }
    free(registration);
}

static fsc_status register_objects(fsc_device *device, const fsc_gl_objects *objects,
                                   fsc_registration **registration, fsc_error *error)
{
    const size_t count = 1 + (size_t)objects->tile_count;
    fsc_registration *made = calloc(1, sizeof *made + count * sizeof(cudaGraphicsResource_t));
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a GL image");
    }
    made->objects = objects;
    fsc_cuda_scope scope;
    fsc_status status = fsc_cuda_enter(device->number, &scope, error);
    if (status == FSC_OK) {
        status = register_each(made, error);
        fsc_cuda_leave(scope);
    }
    if (status != FSC_OK) {
        unregister_objects(device, made, true);
        return status;
    }
    *registration = made;
    return FSC_OK;
}

/* The resources of one call to map or unmap. */
typedef struct batch {
    cudaGraphicsResource_t *resources;
    int count;
    cudaGraphicsResource_t few[4];
} batch;

/* Two pictures go in one call if they fit in `few`, as they do unless one has several tiles.
 * Returns how many accesses the batch covers. */
static int gather(const fsc_gl_access *accesses, int count, batch *group)
{
    fsc_registration *first = accesses[0].registration;
    const fsc_registration *second = count > 1 ? accesses[1].registration : NULL;
    *group = (batch){.resources = first->resources, .count = first->count};
    if (!second ||
        first->count + second->count > (int)(sizeof group->few / sizeof(cudaGraphicsResource_t))) {
        return 1;
    }
    memcpy(group->few, first->resources, (size_t)first->count * sizeof(cudaGraphicsResource_t));
    memcpy(group->few + first->count, second->resources,
           (size_t)second->count * sizeof(cudaGraphicsResource_t));
    group->resources = group->few;
    group->count += second->count;
    return 2;
}

static cudaError_t unmap_all(const fsc_gl_access *accesses, int count, cudaStream_t stream)
{
    cudaError_t first_failure = cudaSuccess;
    for (int done = 0; done < count;) {
        batch group;
        done += gather(accesses + done, count - done, &group);
        cudaError_t result = cudaGraphicsUnmapResources(group.count, group.resources, stream);
        first_failure = first_failure == cudaSuccess ? result : first_failure;
    }
    return first_failure;
}

/* Maps all or none. */
static cudaError_t map_all(const fsc_gl_access *accesses, int count, cudaStream_t stream)
{
    for (int done = 0; done < count;) {
        batch group;
        int covered = gather(accesses + done, count - done, &group);
        cudaError_t result = cudaGraphicsMapResources(group.count, group.resources, stream);
        if (result != cudaSuccess) {
            (void)unmap_all(accesses, done, stream);
            return result;
        }
        done += covered;
    }
    return cudaSuccess;
}

/* Only the library's own objects may be discarded: the host's can hold more than the picture. */
static cudaError_t declare_access(const fsc_gl_access *access)
{
    const fsc_registration *registration = access->registration;
    const fsc_gl_image_kind kind = registration->objects->kind;
    cudaError_t result = cudaSuccess;
    for (int index = 0; index < registration->count && result == cudaSuccess; index++) {
        bool only_feeds_tiles = index == 0 && kind != FSC_GL_HOST_BUFFER;
        unsigned flags = cudaGraphicsMapFlagsNone;
        if (!access->reads && (only_feeds_tiles || kind == FSC_GL_OWN_TEXTURES)) {
            flags = cudaGraphicsMapFlagsWriteDiscard;
        } else if (!access->writes && !only_feeds_tiles) {
            flags = cudaGraphicsMapFlagsReadOnly;
        }
        result = cudaGraphicsResourceSetMapFlags(registration->resources[index], flags);
    }
    return result;
}

static fsc_status copy_tiles(const fsc_registration *registration, uint8_t *pixels, bool to_gl,
                             cudaStream_t stream, fsc_error *error)
{
    const fsc_gl_objects *objects = registration->objects;
    cudaError_t result = cudaSuccess;
    for (int index = 0; index < objects->tile_count && result == cudaSuccess; index++) {
        const fsc_gl_tile *tile = &objects->tiles[index];
        uint8_t *start = pixels + fsc_gl_tile_offset(objects, tile);
        size_t row = fsc_gl_row_bytes(objects, tile->width);
        size_t rows = (size_t)tile->height;
        cudaArray_t array = NULL;
        result =
            cudaGraphicsSubResourceGetMappedArray(&array, registration->resources[1 + index], 0, 0);
        if (result == cudaSuccess) {
            result = to_gl ? cudaMemcpy2DToArrayAsync(array, 0, 0, start, objects->stride, row,
                                                      rows, cudaMemcpyDeviceToDevice, stream)
                           : cudaMemcpy2DFromArrayAsync(start, objects->stride, array, 0, 0, row,
                                                        rows, cudaMemcpyDeviceToDevice, stream);
        }
    }
    return fsc_cuda_check(result, to_gl ? "write an OpenGL texture" : "read an OpenGL texture",
                          error);
}

/* The address may change at each map. */
static fsc_status find_pixels(const fsc_registration *registration, void **pixels, fsc_error *error)
{
    const fsc_gl_objects *objects = registration->objects;
    size_t size = 0;
    fsc_status status = fsc_cuda_check(
        cudaGraphicsResourceGetMappedPointer(pixels, &size, registration->resources[0]),
        "find a mapped OpenGL buffer", error);
    if (status == FSC_OK && size < fsc_gl_span(objects)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the mapped buffer holds %zu bytes, but an image of %dx%d needs %zu", size,
                        objects->width, objects->height, fsc_gl_span(objects));
    }
    return status;
}

static fsc_status open_buffer(fsc_gl_access *access, cudaStream_t stream, fsc_error *error)
{
    const fsc_status status = find_pixels(access->registration, &access->pixels, error);
    return status == FSC_OK && access->reads
               ? copy_tiles(access->registration, access->pixels, false, stream, error)
               : status;
}

static fsc_status map_on_device(fsc_gl_access *accesses, int count, cudaStream_t stream,
                                fsc_error *error)
{
    cudaError_t result = cudaSuccess;
    for (int index = 0; index < count && result == cudaSuccess; index++) {
        result = declare_access(&accesses[index]);
    }
    if (result == cudaSuccess) {
        result = map_all(accesses, count, stream);
    }
    fsc_status status = fsc_cuda_check(result, "map an OpenGL object", error);
    for (int index = 0; index < count && status == FSC_OK; index++) {
        status = open_buffer(&accesses[index], stream, error);
    }
    if (result == cudaSuccess && status != FSC_OK) {
        fsc_cuda_check(unmap_all(accesses, count, stream), "unmap an OpenGL object", NULL);
    }
    return status;
}

static fsc_status map(fsc_device *device, fsc_gl_access *accesses, int count, void *stream,
                      fsc_error *error)
{
    fsc_cuda_scope scope;
    fsc_status status = fsc_cuda_enter(device->number, &scope, error);
    if (status == FSC_OK) {
        status = map_on_device(accesses, count, stream, error);
        fsc_cuda_leave(scope);
    }
    return status;
}

static fsc_status commit(const fsc_registration *registration, cudaStream_t stream,
                         fsc_error *error)
{
    void *pixels = NULL;
    fsc_status status = find_pixels(registration, &pixels, error);
    return status == FSC_OK ? copy_tiles(registration, pixels, true, stream, error) : status;
}

static fsc_status unmap(fsc_device *device, const fsc_gl_access *accesses, int count, void *stream,
                        fsc_error *error)
{
    fsc_cuda_scope scope;
    fsc_status status = fsc_cuda_enter(device->number, &scope, error);
    if (status != FSC_OK) {
        return status;
    }
    for (int index = 0; index < count && status == FSC_OK; index++) {
        if (accesses[index].writes) {
            status = commit(accesses[index].registration, stream, error);
        }
    }
    fsc_status unmapped = fsc_cuda_check(unmap_all(accesses, count, stream),
                                         "unmap an OpenGL object", status == FSC_OK ? error : NULL);
    fsc_cuda_leave(scope);
    return status == FSC_OK ? unmapped : status;
}

static fsc_status wait_for(fsc_device *device, void *stream, fsc_error *error)
{
    fsc_cuda_scope scope;
    fsc_status status = fsc_cuda_enter(device->number, &scope, error);
    if (status == FSC_OK) {
        status = fsc_cuda_check(cudaStreamSynchronize(stream), "finish a run", error);
        fsc_cuda_leave(scope);
    }
    return status;
}

static bool pin(fsc_device *device, void *memory, size_t size)
{
    fsc_cuda_scope scope;
    fsc_status status = fsc_cuda_enter(device->number, &scope, NULL);
    if (status == FSC_OK) {
        status = fsc_cuda_check(cudaHostRegister(memory, size, cudaHostRegisterPortable),
                                "pin OpenGL's memory", NULL);
        fsc_cuda_leave(scope);
    }
    return status == FSC_OK;
}

static void unpin(fsc_device *device, void *memory)
{
    fsc_cuda_scope scope;
    if (fsc_cuda_enter(device->number, &scope, NULL) == FSC_OK) {
        fsc_cuda_check(cudaHostUnregister(memory), "unpin OpenGL's memory", NULL);
        fsc_cuda_leave(scope);
    }
}

const fsc_gl_sharing fsc_cuda_gl_sharing = {
    .find_device = find_device,
    .register_objects = register_objects,
    .unregister_objects = unregister_objects,
    .map = map,
    .unmap = unmap,
    .wait = wait_for,
    .pin = pin,
    .unpin = unpin,
};
