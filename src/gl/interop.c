/* The interop route. An image's buffer and its textures are registered once and mapped together.
 * The run writes the buffer, and CUDA copies that into the textures before the one unmap, which
 * takes half as long as leaving the copy to glTexSubImage2D. */
#include "gl/interop.h"

#include "cuda/runtime.h"

#include <cuda_gl_interop.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_GL_DEVICES = 8 };

struct fsc_interop {
    int device;
    int count;
    cudaGraphicsResource_t resources[]; /* the buffer, then the tiles */
};

fsc_status fsc_interop_find_device(const char *renderer, int *device, fsc_error *error)
{
    fsc_status status = fsc_cuda_check_device(0, error);
    if (status != FSC_OK) {
        return status;
    }
    unsigned count = 0;
    int devices[MAX_GL_DEVICES];
    /* Under another vendor's GL this gives cudaErrorUnknown, not cudaErrorNoDevice. */
    status = fsc_cuda_check(cudaGLGetDevices(&count, devices, MAX_GL_DEVICES, cudaGLDeviceListAll),
                            "find OpenGL's device", error);
    if (status == FSC_ERROR_DEVICE_LOST) {
        return status;
    }
    if (status != FSC_OK || count == 0) {
        return fsc_fail(error, FSC_ERROR_NO_DEVICE,
                        "OpenGL runs on \"%s\", with which CUDA cannot share memory", renderer);
    }
    *device = devices[0];
    return FSC_OK;
}

static fsc_status register_objects(const fsc_gl_image *image, fsc_interop *interop,
                                   fsc_error *error)
{
    cudaError_t result = cudaGraphicsGLRegisterBuffer(&interop->resources[0], image->buffer,
                                                      cudaGraphicsRegisterFlagsNone);
    interop->count = result == cudaSuccess;
    for (int index = 0; index < image->tile_count && result == cudaSuccess; index++) {
        result =
            cudaGraphicsGLRegisterImage(&interop->resources[1 + index], image->tiles[index].texture,
                                        GL_TEXTURE_2D, cudaGraphicsRegisterFlagsNone);
        interop->count += result == cudaSuccess;
    }
    return fsc_cuda_check(
        result, interop->count ? "register an OpenGL texture" : "register an OpenGL buffer", error);
}

fsc_status fsc_interop_create(const fsc_gl_image *image, fsc_interop **interop, fsc_error *error)
{
    size_t count = 1 + (size_t)image->tile_count;
    fsc_interop *made = calloc(1, sizeof *made + count * sizeof(cudaGraphicsResource_t));
    if (!made) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a GL image");
    }
    made->device = image->gl->display_device;
    int previous = 0;
    fsc_status status = fsc_cuda_enter(made->device, &previous, error);
    if (status == FSC_OK) {
        status = register_objects(image, made, error);
        fsc_cuda_leave(previous);
    }
    if (status != FSC_OK) {
        fsc_interop_destroy(made, true);
        return status;
    }
    *interop = made;
    return FSC_OK;
}

void fsc_interop_destroy(fsc_interop *interop, bool has_gl)
{
    int previous = 0;
    if (interop && has_gl && fsc_cuda_enter(interop->device, &previous, NULL) == FSC_OK) {
        for (int index = 0; index < interop->count; index++) {
            fsc_cuda_check(cudaGraphicsUnregisterResource(interop->resources[index]),
                           "unregister an OpenGL object", NULL);
        }
        fsc_cuda_leave(previous);
    }
    free(interop);
}

/* The resources of one call to map or unmap. */
typedef struct batch {
    cudaGraphicsResource_t *resources;
    int count;
    cudaGraphicsResource_t few[4];
} batch;

/* Two images go in one call if they fit in `few`, as they do unless one has several tiles. Returns
 * how many uses the batch covers. */
static int gather(const fsc_gl_use *uses, int count, batch *group)
{
    fsc_interop *first = uses[0].image->interop;
    const fsc_interop *second = count > 1 ? uses[1].image->interop : NULL;
    *group =
        (batch){.resources = first ? first->resources : NULL, .count = first ? first->count : 0};
    if (!first || !second ||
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

static cudaError_t unmap_uses(const fsc_gl_use *uses, int count, cudaStream_t stream)
{
    cudaError_t first_failure = cudaSuccess;
    for (int done = 0; done < count;) {
        batch group;
        done += gather(uses + done, count - done, &group);
        cudaError_t result = group.count
                                 ? cudaGraphicsUnmapResources(group.count, group.resources, stream)
                                 : cudaSuccess;
        first_failure = first_failure == cudaSuccess ? result : first_failure;
    }
    return first_failure;
}

/* Maps all or none. */
static cudaError_t map_uses(const fsc_gl_use *uses, int count, cudaStream_t stream)
{
    for (int done = 0; done < count;) {
        batch group;
        int covered = gather(uses + done, count - done, &group);
        cudaError_t result = group.count
                                 ? cudaGraphicsMapResources(group.count, group.resources, stream)
                                 : cudaSuccess;
        if (result != cudaSuccess) {
            (void)unmap_uses(uses, done, stream);
            return result;
        }
        done += covered;
    }
    return cudaSuccess;
}

/* Only the library's own objects may be discarded: the host's can hold more than the picture. */
static cudaError_t declare_access(const fsc_gl_use *use)
{
    const fsc_gl_image *image = use->image;
    cudaError_t result = cudaSuccess;
    for (int index = 0; index < image->interop->count && result == cudaSuccess; index++) {
        bool is_conduit = index == 0 && image->kind != FSC_GL_HOST_BUFFER;
        unsigned flags = cudaGraphicsMapFlagsNone;
        if (!use->reads && (is_conduit || image->kind == FSC_GL_OWN_TEXTURES)) {
            flags = cudaGraphicsMapFlagsWriteDiscard;
        } else if (!use->writes && !is_conduit) {
            flags = cudaGraphicsMapFlagsReadOnly;
        }
        result = cudaGraphicsResourceSetMapFlags(image->interop->resources[index], flags);
    }
    return result;
}

static fsc_status copy_tiles(const fsc_gl_image *image, uint8_t *pixels, bool to_gl,
                             cudaStream_t stream, fsc_error *error)
{
    cudaError_t result = cudaSuccess;
    for (int index = 0; index < image->tile_count && result == cudaSuccess; index++) {
        const fsc_gl_tile *tile = &image->tiles[index];
        uint8_t *start = pixels + fsc_gl_image_tile_offset(image, tile);
        size_t row = (size_t)tile->width * 4;
        size_t rows = (size_t)tile->height;
        cudaArray_t array = NULL;
        result = cudaGraphicsSubResourceGetMappedArray(&array, image->interop->resources[1 + index],
                                                       0, 0);
        if (result == cudaSuccess) {
            result = to_gl ? cudaMemcpy2DToArrayAsync(array, 0, 0, start, image->stride, row, rows,
                                                      cudaMemcpyDeviceToDevice, stream)
                           : cudaMemcpy2DFromArrayAsync(start, image->stride, array, 0, 0, row,
                                                        rows, cudaMemcpyDeviceToDevice, stream);
        }
    }
    return fsc_cuda_check(result, to_gl ? "write an OpenGL texture" : "read an OpenGL texture",
                          error);
}

/* The address may change at each map. */
static fsc_status find_pixels(const fsc_gl_image *image, void **pixels, fsc_error *error)
{
    size_t size = 0;
    fsc_status status = fsc_cuda_check(
        cudaGraphicsResourceGetMappedPointer(pixels, &size, image->interop->resources[0]),
        "find a mapped OpenGL buffer", error);
    if (status == FSC_OK && size < fsc_gl_image_span(image)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "the mapped buffer holds %zu bytes, but an image of %dx%d needs %zu", size,
                        image->width, image->height, fsc_gl_image_span(image));
    }
    return status;
}

static fsc_status open_frame(fsc_gl_use *use, cudaStream_t stream, fsc_error *error)
{
    void *pixels = NULL;
    fsc_status status = find_pixels(use->image, &pixels, error);
    use->frame = fsc_gl_image_frame(use->image, pixels, use->image->stride, FSC_MEMORY_CUDA);
    return status == FSC_OK && use->reads ? copy_tiles(use->image, pixels, false, stream, error)
                                          : status;
}

static fsc_status map_on_device(fsc_gl_use *uses, int count, cudaStream_t stream, fsc_error *error)
{
    cudaError_t result = cudaSuccess;
    for (int index = 0; index < count && result == cudaSuccess; index++) {
        result = uses[index].image->interop ? declare_access(&uses[index]) : cudaSuccess;
    }
    if (result == cudaSuccess) {
        result = map_uses(uses, count, stream);
    }
    fsc_status status = fsc_cuda_check(result, "map an OpenGL object", error);
    for (int index = 0; index < count && status == FSC_OK; index++) {
        status = uses[index].image->interop ? open_frame(&uses[index], stream, error) : FSC_OK;
    }
    if (result == cudaSuccess && status != FSC_OK) {
        fsc_cuda_check(unmap_uses(uses, count, stream), "unmap an OpenGL object", NULL);
    }
    return status;
}

fsc_status fsc_interop_map(fsc_gl_use *uses, int count, void *stream, fsc_error *error)
{
    int previous = 0;
    fsc_status status = fsc_cuda_enter(uses->image->gl->display_device, &previous, error);
    if (status == FSC_OK) {
        status = map_on_device(uses, count, stream, error);
        fsc_cuda_leave(previous);
    }
    return status;
}

static fsc_status commit(const fsc_gl_image *image, cudaStream_t stream, fsc_error *error)
{
    void *pixels = NULL;
    fsc_status status = find_pixels(image, &pixels, error);
    return status == FSC_OK ? copy_tiles(image, pixels, true, stream, error) : status;
}

fsc_status fsc_interop_unmap(const fsc_gl_use *uses, int count, void *stream, fsc_error *error)
{
    int previous = 0;
    fsc_status status = fsc_cuda_enter(uses->image->gl->display_device, &previous, error);
    if (status != FSC_OK) {
        return status;
    }
    for (int index = 0; index < count && status == FSC_OK; index++) {
        if (uses[index].image->interop && uses[index].writes) {
            status = commit(uses[index].image, stream, error);
        }
    }
    fsc_status unmapped = fsc_cuda_check(unmap_uses(uses, count, stream), "unmap an OpenGL object",
                                         status == FSC_OK ? error : NULL);
    fsc_cuda_leave(previous);
    return status == FSC_OK ? unmapped : status;
}

fsc_status fsc_interop_wait(int device, void *stream, fsc_error *error)
{
    int previous = 0;
    fsc_status status = fsc_cuda_enter(device, &previous, error);
    if (status == FSC_OK) {
        status = fsc_cuda_check(cudaStreamSynchronize(stream), "finish a run", error);
        fsc_cuda_leave(previous);
    }
    return status;
}

bool fsc_interop_pin(int device, void *memory, size_t size)
{
    int previous = 0;
    fsc_status status = fsc_cuda_enter(device, &previous, NULL);
    if (status == FSC_OK) {
        status = fsc_cuda_check(cudaHostRegister(memory, size, cudaHostRegisterPortable),
                                "pin OpenGL's memory", NULL);
        fsc_cuda_leave(previous);
    }
    return status == FSC_OK;
}

void fsc_interop_unpin(int device, void *memory)
{
    int previous = 0;
    if (fsc_cuda_enter(device, &previous, NULL) == FSC_OK) {
        fsc_cuda_check(cudaHostUnregister(memory), "unpin OpenGL's memory", NULL);
        fsc_cuda_leave(previous);
    }
}
