/* An image is GL objects that hold a picture, and the means by which a run reaches them. */
#ifndef FSC_GL_IMAGE_H
#define FSC_GL_IMAGE_H

#include "gl/handle.h"

typedef enum fsc_gl_image_kind {
    FSC_GL_OWN_TEXTURES,
    FSC_GL_HOST_TEXTURE,
    FSC_GL_HOST_BUFFER
} fsc_gl_image_kind;

typedef struct fsc_interop fsc_interop;
typedef struct fsc_staging fsc_staging;

struct fsc_gl_image {
    fsc_gl *gl;
    fsc_gl_image *next;
    fsc_gl_image_kind kind;
    fsc_gl_image_options options;
    int width;
    int height;
    size_t stride; /* in `buffer` */
    fsc_gl_tile *tiles;
    int tile_count;
    GLuint buffer;        /* the host's, or on the interop route the one that fills the tiles */
    fsc_interop *interop; /* an image that is not empty has one of these two */
    fsc_staging *staging;
    bool mapped; /* by fsc_gl_map */
};

/* One image's part in one run. */
typedef struct fsc_gl_use {
    fsc_gl_image *image;
    bool reads;
    bool writes;
    fsc_frame frame; /* where the run finds the image */
} fsc_gl_use;

/* Checks that the image may be used now. `role` names it in the message: "source". */
fsc_status fsc_gl_image_check(const fsc_gl *gl, const fsc_gl_image *image, const char *role,
                              fsc_error *error);
/* Gives one of the library's own images this size, or checks that a wrapped one has it. */
fsc_status fsc_gl_image_fit(fsc_gl_image *image, int width, int height, fsc_error *error);

fsc_frame fsc_gl_image_frame(const fsc_gl_image *image, void *pixels, size_t stride,
                             fsc_memory memory);
/* Bytes from the first pixel in `buffer` to the end of the last. */
size_t fsc_gl_image_span(const fsc_gl_image *image);
/* Where a tile's first row starts among the image's pixels. */
size_t fsc_gl_image_tile_offset(const fsc_gl_image *image, const fsc_gl_tile *tile);

#endif
