/* The formats that an image may have, and GL's names for them. */
#ifndef FSC_GL_FORMATS_H
#define FSC_GL_FORMATS_H

#include "gl/calls.h"

typedef struct fsc_gl_format {
    fsc_format format;
    GLenum internal;
    GLenum channels;
    GLenum type;
} fsc_gl_format;

/* NULL unless the format is grey or RGBA. */
const fsc_gl_format *fsc_gl_format_find(fsc_format format);
fsc_status fsc_gl_format_check(fsc_format format, fsc_error *error);
/* NULL for a texture that cannot be filtered. `red_bits` settles a format that states no size. */
const fsc_gl_format *fsc_gl_format_of_texture(GLenum internal, int red_bits);

#endif
