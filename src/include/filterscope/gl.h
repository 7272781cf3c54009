/* Filtering into and out of OpenGL 3.3 or later, for a host that includes no CUDA header.
 *
 * Every call that takes an fsc_gl or one of its images needs the GL context that was current at
 * fsc_gl_create, or one that shares with it, to be current on the calling thread. Such calls also
 * use the fsc_context, so its rule of one thread at a time covers them. They leave GL's state and
 * the current CUDA device as they found them, but for GL's error flag, which is cleared when an
 * image is given storage.
 *
 * Chains, frames and fsc_contexts outlive GL contexts: before one goes, destroy its fsc_gl, and
 * make another for the next. To filter on a thread with no GL context, see handover.h. */
#ifndef FILTERSCOPE_GL_H
#define FILTERSCOPE_GL_H

#include <filterscope/context.h>

FSC_BEGIN_DECLARATIONS

typedef struct fsc_gl fsc_gl;
typedef struct fsc_gl_image fsc_gl_image;

/* glfwGetProcAddress and eglGetProcAddress have this type. */
typedef void (*fsc_gl_function)(void);
typedef fsc_gl_function (*fsc_gl_loader)(const char *name);

/* How pixels reach GL. Every route gives the same bytes. */
typedef enum fsc_route {
    FSC_ROUTE_AUTO = 0,
    FSC_ROUTE_INTEROP = 1, /* CUDA writes GL's memory */
    FSC_ROUTE_STAGED = 2,  /* CUDA computes, and the result crosses host memory */
    FSC_ROUTE_CPU = 3      /* the context has no GPU */
} fsc_route;

/* "auto", "interop", "staged" or "cpu"; NULL for any other value. */
FSC_API const char *fsc_route_name(fsc_route route);

/* The CUDA device that draws the current GL context. FSC_ERROR_NO_DEVICE says why there is none. */
FSC_API fsc_status fsc_gl_find_device(fsc_gl_loader loader, int *device, fsc_error *error);

typedef struct fsc_gl_options {
    size_t size;
    fsc_route route;      /* any but FSC_ROUTE_AUTO is an error where it is impossible */
    int max_texture_size; /* lowers GL_MAX_TEXTURE_SIZE for the library's own textures */
} fsc_gl_options;

/* `context` must outlive the handle. `options` may be NULL. */
FSC_API fsc_status fsc_gl_create(fsc_gl_loader loader, fsc_context *context,
                                 const fsc_gl_options *options, fsc_gl **gl, fsc_error *error);
/* Destroys the images that are left, too. Without its GL context it touches nothing of GL's and
 * frees the rest, but the driver may then keep what was registered. */
FSC_API void fsc_gl_destroy(fsc_gl *gl);

FSC_API fsc_route fsc_gl_route(const fsc_gl *gl);
/* Why the route is not interop, or NULL if it is. Lives as long as the handle. */
FSC_API const char *fsc_gl_route_reason(const fsc_gl *gl);
/* How many times an image has been set up for its route, which is when CUDA registers its objects:
 * once for each wrapped object, and once for each size and format of the library's own images. */
FSC_API uint64_t fsc_gl_registrations(const fsc_gl *gl);

typedef struct fsc_gl_image_options {
    size_t size;
    fsc_origin origin; /* which of the picture's rows is at texture coordinate 0 */
    bool mipmaps;      /* make room for every level, so that the host may call glGenerateMipmap */
    bool opaque;       /* for a wrapped object that is read: a promise, as in fsc_frame */
    /* Grey or RGBA: what an image of the library's own is given, or what a wrapped buffer holds. */
    fsc_format format;
    /* An image of the library's own is given instead the format that holds each result exactly, as
     * fsc_describe_result names it. */
    bool follows_result;
} fsc_gl_image_options;

/* An image of the library's own: textures, and the pixel buffer that fills them. It starts empty
 * and takes the size of whatever is written to it. The textures are GL_RGBA8 unless another format
 * is asked for, and a grey one is sampled as (v, v, v, 1). `options` may be NULL, here and below.
 */
FSC_API fsc_status fsc_gl_image_create(fsc_gl *gl, const fsc_gl_image_options *options,
                                       fsc_gl_image **image, fsc_error *error);

/* An image that is the host's own object: level 0 of a GL_TEXTURE_2D of GL_RGBA8,
 * GL_SRGB8_ALPHA8, GL_RGBA16, GL_RGBA32F, GL_R8, GL_R16 or GL_R32F, or rows in a buffer (a `stride`
 * of 0 leaves no gap between them).
 * Destroy the image before the object is deleted or given new storage. */
FSC_API fsc_status fsc_gl_image_wrap_texture(fsc_gl *gl, unsigned texture,
                                             const fsc_gl_image_options *options,
                                             fsc_gl_image **image, fsc_error *error);
FSC_API fsc_status fsc_gl_image_wrap_buffer(fsc_gl *gl, unsigned buffer, int width, int height,
                                            size_t stride, const fsc_gl_image_options *options,
                                            fsc_gl_image **image, fsc_error *error);
FSC_API void fsc_gl_image_destroy(fsc_gl_image *image);

/* 0 while the image is empty. */
FSC_API int fsc_gl_image_width(const fsc_gl_image *image);
FSC_API int fsc_gl_image_height(const fsc_gl_image *image);
/* FSC_FORMAT_RGBA8 while it is empty. */
FSC_API fsc_format fsc_gl_image_format(const fsc_gl_image *image);

/* One texture, and the rectangle of the picture that it holds; `y` counts from the top. An image
 * has one, unless it is past GL_MAX_TEXTURE_SIZE: then they cover it row by row, with no overlap.
 * The library's own start as GL_LINEAR and GL_CLAMP_TO_EDGE, which the host may change. */
typedef struct fsc_gl_tile {
    unsigned texture;
    int x;
    int y;
    int width;
    int height;
} fsc_gl_tile;

FSC_API int fsc_gl_image_tile_count(const fsc_gl_image *image);
/* NULL where there is no such tile. Tiles and their textures live until the size or the format
 * changes. */
FSC_API const fsc_gl_tile *fsc_gl_image_tile(const fsc_gl_image *image, int index);

/* These three are fsc_run with an image at one end or both; a NULL chain copies. They come after
 * the GL commands issued so far in the current context, and before those that follow. Unless the
 * run is `asynchronous` they also wait for GL, so that any sharing context may use the result.
 * After a failure the destination's pixels are undefined. */
FSC_API fsc_status fsc_gl_write(fsc_gl *gl, const fsc_chain *chain, const fsc_frame *source,
                                fsc_gl_image *destination, const fsc_run_options *options,
                                fsc_error *error);
FSC_API fsc_status fsc_gl_read(fsc_gl *gl, const fsc_chain *chain, fsc_gl_image *source,
                               fsc_frame *destination, const fsc_run_options *options,
                               fsc_error *error);
/* The two may be the same image, which then keeps its format and its size. */
FSC_API fsc_status fsc_gl_run(fsc_gl *gl, const fsc_chain *chain, fsc_gl_image *source,
                              fsc_gl_image *destination, const fsc_run_options *options,
                              fsc_error *error);

/* fsc_gl_write in its parts, for a host that fills an image in several runs or times them.
 * Mapping describes memory with undefined pixels: CUDA's on the interop route, else the host's.
 * Fill it with runs in the context's own stream; unmapping then hands it to GL, as an asynchronous
 * write does. In between, neither GL nor another of these calls may use the image. */
FSC_API fsc_status fsc_gl_map(fsc_gl *gl, fsc_gl_image *image, int width, int height,
                              fsc_frame *frame, fsc_error *error);
/* The same in a grey or RGBA format, which an image of the library's own takes, and a wrapped one
 * must have. */
FSC_API fsc_status fsc_gl_map_as(fsc_gl *gl, fsc_gl_image *image, int width, int height,
                                 fsc_format format, fsc_frame *frame, fsc_error *error);
FSC_API fsc_status fsc_gl_unmap(fsc_gl *gl, fsc_gl_image *image, fsc_error *error);

FSC_END_DECLARATIONS
#endif
