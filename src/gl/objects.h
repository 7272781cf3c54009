/* Making the GL objects of an image, and asking about the host's. All leave GL's state alone. */
#ifndef FSC_GL_OBJECTS_H
#define FSC_GL_OBJECTS_H

#include "base/gl_sharing.h"
#include "gl/host.h"

/* After a failure these leave what they made, for the caller to delete. */
fsc_status fsc_gl_make_textures(const fsc_gl_host *host, fsc_gl_objects *objects, bool mipmaps,
                                fsc_error *error);
fsc_status fsc_gl_make_buffer(const fsc_gl_host *host, size_t size, GLuint *buffer,
                              fsc_error *error);

/* These refuse an object that the library cannot filter. `shape` gets a size and a format. */
fsc_status fsc_gl_measure_texture(const fsc_gl_host *host, GLuint texture, fsc_frame *shape,
                                  fsc_error *error);
fsc_status fsc_gl_measure_buffer(const fsc_gl_host *host, GLuint buffer, size_t *size,
                                 fsc_error *error);

#endif
