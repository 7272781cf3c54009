/* The part of a back end that lets its kernels use OpenGL's memory. It makes no GL call itself, but
 * the objects' GL context must be current. */
#ifndef FSC_BASE_GL_SHARING_H
#define FSC_BASE_GL_SHARING_H

#include <filterscope/gl.h>

#include "base/backend.h"

typedef enum fsc_gl_image_kind {
    FSC_GL_OWN_TEXTURES,
    FSC_GL_HOST_TEXTURE,
    FSC_GL_HOST_BUFFER
} fsc_gl_image_kind;

/* The GL objects that hold one picture. */
typedef struct fsc_gl_objects {
    fsc_gl_image_kind kind;
    fsc_origin origin;
    int width;
    int height;
    fsc_format format; /* grey or RGBA */
    fsc_gl_tile *tiles;
    int tile_count;
    unsigned buffer; /* the host's, or on the interop route the one that fills the tiles */
    size_t stride;   /* in `buffer` */
} fsc_gl_objects;

static inline size_t fsc_gl_row_bytes(const fsc_gl_objects *objects, int pixels)
{
    return (size_t)pixels * fsc_format_pixel_bytes(objects->format);
}

/* Bytes from the first pixel in the buffer to the end of the last. */
static inline size_t fsc_gl_span(const fsc_gl_objects *objects)
{
    return (size_t)(objects->height - 1) * objects->stride +
           fsc_gl_row_bytes(objects, objects->width);
}

/* Where a tile's first row starts among the picture's pixels. */
static inline size_t fsc_gl_tile_offset(const fsc_gl_objects *objects, const fsc_gl_tile *tile)
{
    const int row =
        objects->origin == FSC_ORIGIN_TOP ? tile->y : objects->height - tile->y - tile->height;
    return (size_t)row * objects->stride + fsc_gl_row_bytes(objects, tile->x);
}

/* A back end's hold on one picture's objects. */
typedef struct fsc_registration fsc_registration;

/* One registered picture's part in one run. */
typedef struct fsc_gl_access {
    fsc_registration *registration;
    bool reads;
    bool writes;
    void *pixels; /* set by `map`: the buffer, in the back end's memory */
} fsc_gl_access;

typedef struct fsc_gl_sharing {
    /* The number of the device that draws the current GL context. `renderer` is for the message. */
    fsc_status (*find_device)(const char *renderer, int *number, fsc_error *error);

    /* `objects` must stay as it is until they are unregistered. A refusal is FSC_ERROR_DEVICE. */
    fsc_status (*register_objects)(fsc_device *device, const fsc_gl_objects *objects,
                                   fsc_registration **registration, fsc_error *error);
    /* Without the GL context it frees only its own memory. */
    void (*unregister_objects)(fsc_device *device, fsc_registration *registration, bool has_gl);

    /* Maps one or two pictures in one call, which is where the route's time goes. Work on them must
     * be in `stream`, or come after `wait`. */
    fsc_status (*map)(fsc_device *device, fsc_gl_access *accesses, int count, void *stream,
                      fsc_error *error);
    /* Copies the buffers that were written into their textures, and unmaps even if that fails. */
    fsc_status (*unmap)(fsc_device *device, const fsc_gl_access *accesses, int count, void *stream,
                        fsc_error *error);
    fsc_status (*wait)(fsc_device *device, void *stream, fsc_error *error);

    /* Page-locks memory that GL has mapped for the host. If that fails it is only slower. */
    bool (*pin)(fsc_device *device, void *memory, size_t size);
    void (*unpin)(fsc_device *device, void *memory);
} fsc_gl_sharing;

#endif
