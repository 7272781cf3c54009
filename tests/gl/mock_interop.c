#include "mock_interop.h"

#include "gl/formats.h"
#include "gl/state.h"
#include "host.h"
#include "wrap.h"

#include <cuda_gl_interop.h>
#include <stdlib.h>
#include <string.h>

enum { DISCARDED = 0xDD };

mock_interop mock;

struct cudaGraphicsResource {
    GLuint name;
    bool is_texture;
    const fsc_gl_format *format; /* a texture's */
    unsigned flags;
    size_t row; /* a buffer is one row */
    size_t rows;
    uint8_t *memory; /* while mapped */
    cudaStream_t stream;
};

static bool may_call(void)
{
    int device = -1;
    return glfwGetCurrentContext() && cudaGetDevice(&device) == cudaSuccess &&
           device == mock.display_device;
}

static void bind(const struct cudaGraphicsResource *resource, fsc_gl_state *state)
{
    fsc_gl_calls calls;
    assert_true(fsc_gl_calls_load(&calls, glfwGetProcAddress));
    fsc_gl_state_save(&calls, state);
    if (resource->is_texture) {
        glBindTexture(GL_TEXTURE_2D, resource->name);
    } else {
        glBindBuffer(GL_PIXEL_PACK_BUFFER, resource->name);
    }
}

static void unbind(const fsc_gl_state *state)
{
    fsc_gl_calls calls;
    assert_true(fsc_gl_calls_load(&calls, glfwGetProcAddress));
    fsc_gl_state_restore(&calls, state);
}

static cudaError_t add(struct cudaGraphicsResource **resource, GLuint name, bool is_texture)
{
    if (!may_call() || !(is_texture ? glIsTexture(name) : glIsBuffer(name))) {
        return cudaErrorInvalidValue;
    }
    struct cudaGraphicsResource made = {.name = name, .is_texture = is_texture};
    GLint width = 0;
    GLint height = 1;
    fsc_gl_state state;
    bind(&made, &state);
    if (is_texture) {
        glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
        glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &height);
        GLint internal = 0;
        glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &internal);
        made.format = fsc_gl_format_of_texture((GLenum)internal, 8);
    } else {
        glGetBufferParameteriv(GL_PIXEL_PACK_BUFFER, GL_BUFFER_SIZE, &width);
    }
    unbind(&state);
    made.row = (size_t)width * (is_texture ? fsc_format_pixel_bytes(made.format->format) : 1);
    made.rows = (size_t)height;
    *resource = malloc(sizeof made);
    if (!*resource) {
        return cudaErrorMemoryAllocation;
    }
    **resource = made;
    mock.registrations++;
    mock.registered++;
    return cudaSuccess;
}

static void exchange_with_gl(const struct cudaGraphicsResource *resource, void *bytes, bool to_gl)
{
    const fsc_gl_format *format = resource->format;
    fsc_gl_state state;
    bind(resource, &state);
    if (resource->is_texture && to_gl) {
        GLsizei width = (GLsizei)(resource->row / fsc_format_pixel_bytes(format->format));
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, (GLsizei)resource->rows, format->channels,
                        format->type, bytes);
    } else if (resource->is_texture) {
        glGetTexImage(GL_TEXTURE_2D, 0, format->channels, format->type, bytes);
    } else if (to_gl) {
        glBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)resource->row, bytes);
    } else {
        glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)resource->row, bytes);
    }
    unbind(&state);
}

static cudaError_t move(struct cudaGraphicsResource *resource, bool to_gl, cudaStream_t stream)
{
    size_t size = resource->row * resource->rows;
    void *bytes = malloc(size);
    if (!bytes) {
        return cudaErrorMemoryAllocation;
    }
    memset(bytes, DISCARDED, size);
    if (!to_gl && resource->flags != cudaGraphicsMapFlagsWriteDiscard) {
        exchange_with_gl(resource, bytes, false);
    }
    cudaError_t result =
        cudaMemcpyAsync(to_gl ? bytes : resource->memory, to_gl ? resource->memory : bytes, size,
                        cudaMemcpyDefault, stream);
    result = result == cudaSuccess ? cudaStreamSynchronize(stream) : result;
    if (to_gl && resource->flags != cudaGraphicsMapFlagsReadOnly) {
        exchange_with_gl(resource, bytes, true);
    }
    free(bytes);
    return result;
}

WRAP(cudaError_t, cudaGLGetDevices,
     (unsigned *count, int *devices, unsigned capacity, enum cudaGLDeviceList list))
{
    (void)capacity, (void)list;
    *count = 1;
    *devices = mock.display_device;
    return glfwGetCurrentContext() ? cudaSuccess : cudaErrorInvalidGraphicsContext;
}

WRAP(cudaError_t, cudaGraphicsGLRegisterBuffer,
     (cudaGraphicsResource_t * resource, GLuint buffer, unsigned flags))
{
    return flags == 0 ? add(resource, buffer, false) : cudaErrorInvalidValue;
}

WRAP(cudaError_t, cudaGraphicsGLRegisterImage,
     (cudaGraphicsResource_t * resource, GLuint image, GLenum target, unsigned flags))
{
    bool refused = mock.refuse_textures || target != GL_TEXTURE_2D || flags != 0;
    return refused ? cudaErrorInvalidValue : add(resource, image, true);
}

WRAP(cudaError_t, cudaGraphicsUnregisterResource, (cudaGraphicsResource_t resource))
{
    if (!may_call() || resource->memory) {
        return cudaErrorUnknown;
    }
    free(resource);
    mock.registered--;
    return cudaSuccess;
}

WRAP(cudaError_t, cudaGraphicsResourceSetMapFlags,
     (cudaGraphicsResource_t resource, unsigned flags))
{
    resource->flags = flags;
    return resource->memory ? cudaErrorUnknown : cudaSuccess;
}

WRAP(cudaError_t, cudaGraphicsMapResources,
     (int count, cudaGraphicsResource_t *resources, cudaStream_t stream))
{
    cudaError_t result = may_call() && !mock.refuse_maps ? cudaSuccess : cudaErrorUnknown;
    mock.map_calls++;
    for (int index = 0; index < count && result == cudaSuccess; index++) {
        struct cudaGraphicsResource *each = resources[index];
        result = each->memory ? cudaErrorAlreadyMapped
                              : cudaMalloc((void **)&each->memory, each->row * each->rows);
        each->stream = stream;
        mock.mapped += result == cudaSuccess;
        result = result == cudaSuccess ? move(each, false, stream) : result;
    }
    return result;
}

WRAP(cudaError_t, cudaGraphicsUnmapResources,
     (int count, cudaGraphicsResource_t *resources, cudaStream_t stream))
{
    cudaError_t result = may_call() ? cudaSuccess : cudaErrorUnknown;
    for (int index = 0; index < count && result == cudaSuccess; index++) {
        struct cudaGraphicsResource *each = resources[index];
        if (!each->memory || each->stream != stream) {
            return cudaErrorNotMapped;
        }
        result = move(each, true, stream);
        cudaFree(each->memory);
        each->memory = NULL;
        mock.mapped--;
    }
    return result;
}

WRAP(cudaError_t, cudaGraphicsResourceGetMappedPointer,
     (void **pointer, size_t *size, cudaGraphicsResource_t resource))
{
    *pointer = resource->memory;
    *size = resource->row - mock.missing_bytes;
    return resource->memory && !resource->is_texture ? cudaSuccess : cudaErrorNotMappedAsPointer;
}

WRAP(cudaError_t, cudaGraphicsSubResourceGetMappedArray,
     (cudaArray_t * array, cudaGraphicsResource_t resource, unsigned layer, unsigned level))
{
    *array = (cudaArray_t)resource;
    bool valid = resource->memory && resource->is_texture && layer == 0 && level == 0;
    return valid ? cudaSuccess : cudaErrorNotMappedAsArray;
}

WRAP(cudaError_t, cudaMemcpy2DToArrayAsync,
     (cudaArray_t array, size_t x, size_t y, const void *source, size_t pitch, size_t row,
      size_t rows, enum cudaMemcpyKind kind, cudaStream_t stream))
{
    const struct cudaGraphicsResource *texture = (const struct cudaGraphicsResource *)array;
    if (x + row > texture->row || y + rows > texture->rows || stream != texture->stream) {
        return cudaErrorInvalidValue;
    }
    return cudaMemcpy2DAsync(texture->memory + y * texture->row + x, texture->row, source, pitch,
                             row, rows, kind, stream);
}

WRAP(cudaError_t, cudaMemcpy2DFromArrayAsync,
     (void *destination, size_t pitch, cudaArray_const_t array, size_t x, size_t y, size_t row,
      size_t rows, enum cudaMemcpyKind kind, cudaStream_t stream))
{
    const struct cudaGraphicsResource *texture = (const struct cudaGraphicsResource *)array;
    if (x + row > texture->row || y + rows > texture->rows || stream != texture->stream) {
        return cudaErrorInvalidValue;
    }
    return cudaMemcpy2DAsync(destination, pitch, texture->memory + y * texture->row + x,
                             texture->row, row, rows, kind, stream);
}
