/* Everything that src/gl asks of CUDA. */
#ifndef FSC_GL_INTEROP_H
#define FSC_GL_INTEROP_H

#include "gl/image.h"

/* `renderer` is the current context's, for the message. */
fsc_status fsc_interop_find_device(const char *renderer, int *device, fsc_error *error);

/* Registers the image's buffer and tiles. A refusal is FSC_ERROR_DEVICE. */
fsc_status fsc_interop_create(const fsc_gl_image *image, fsc_interop **interop, fsc_error *error);
void fsc_interop_destroy(fsc_interop *interop, bool has_gl);

/* Maps the registered images among `uses` in one call, which is where the route's time goes, and
 * sets their frames. Work on them must be in `stream`, or come after fsc_interop_wait. */
fsc_status fsc_interop_map(fsc_gl_use *uses, int count, void *stream, fsc_error *error);
/* Copies the frames that were written into their textures, and unmaps even if that fails. */
fsc_status fsc_interop_unmap(const fsc_gl_use *uses, int count, void *stream, fsc_error *error);
fsc_status fsc_interop_wait(int device, void *stream, fsc_error *error);

/* Memory that cannot be pinned still works, but more slowly. */
bool fsc_interop_pin(int device, void *memory, size_t size);
void fsc_interop_unpin(int device, void *memory);

#endif
