/* An image is GL objects that hold a picture, and the means by which a run reaches them. */
#ifndef FSC_GL_IMAGE_H
#define FSC_GL_IMAGE_H

#include "gl/staging.h"

struct fsc_gl_image {
    fsc_gl *gl;
    fsc_gl_image *next;
    fsc_gl_image_options options;
    fsc_gl_objects objects;
    fsc_registration *registration; /* an image that is not empty has one of these two */
    fsc_staging *staging;
    bool mapped; /* by fsc_gl_map */
};

/* Checks that the image may be used now. `role` names it in the message: "source". */
fsc_status fsc_gl_image_check(const fsc_gl *gl, const fsc_gl_image *image, const char *role,
                              fsc_error *error);
/* Gives one of the library's own images the size and format of `shape`, or checks that a wrapped
 * one has them. */
fsc_status fsc_gl_image_fit(fsc_gl_image *image, const fsc_frame *shape, fsc_error *error);

/* The steps of making an image. The first gives an empty one in the handle's list, or NULL. */
fsc_status fsc_gl_image_add(fsc_gl *gl, fsc_gl_image_kind kind, const fsc_gl_image_options *options,
                            fsc_gl_image **image, fsc_error *error);
fsc_status fsc_gl_image_lay_tiles(fsc_gl_image *image, const fsc_frame *shape, int side,
                                  fsc_error *error);
fsc_status fsc_gl_image_connect(fsc_gl_image *image, fsc_error *error);

#endif
