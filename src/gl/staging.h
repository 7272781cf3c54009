/* The staged and cpu routes: a run reads and writes host memory, and GL copies to and from it. */
#ifndef FSC_GL_STAGING_H
#define FSC_GL_STAGING_H

#include "gl/image.h"

fsc_status fsc_staging_create(const fsc_gl_image *image, fsc_staging **staging, fsc_error *error);
void fsc_staging_destroy(fsc_staging *staging, bool has_gl);

/* Waits until GL has finished with the memory, which then holds the image if the use reads it. */
fsc_status fsc_staging_open(fsc_gl_use *use, fsc_error *error);
/* Has GL copy the memory into the image. The run that wrote it must be over. */
void fsc_staging_commit(const fsc_gl_image *image);

#endif
