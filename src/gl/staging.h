/* The staged and cpu routes: a run reads and writes host memory, and GL copies to and from it. */
#ifndef FSC_GL_STAGING_H
#define FSC_GL_STAGING_H

#include "gl/handle.h"

typedef struct fsc_staging fsc_staging;

/* `objects` must stay as it is while the staging lives. */
fsc_status fsc_staging_create(const fsc_gl *gl, const fsc_gl_objects *objects,
                              fsc_staging **staging, fsc_error *error);
void fsc_staging_destroy(fsc_staging *staging, bool has_gl);

/* Waits until GL has finished with the memory, which then holds the picture if the run `reads` it.
 * Sets the frame's pixels, stride and memory. */
fsc_status fsc_staging_open(fsc_staging *staging, bool reads, fsc_frame *frame, fsc_error *error);
/* Has GL copy the memory into the objects. The run that wrote it must be over. */
void fsc_staging_commit(fsc_staging *staging);

#endif
