/* Reads a camera through Video4Linux, in the size and format that it is set to. */
#ifndef IO_VIDEO_CAMERA_H
#define IO_VIDEO_CAMERA_H

#include "io/image.h"

#include <stdatomic.h>

typedef struct camera camera;

/* Whether a path leads to such a device, as /dev/video0 does. */
bool camera_is_at(const char *path);
/* `path` must outlive the camera. */
fsc_status camera_open(const char *path, camera **result, fsc_error *error);
/* Takes NULL. No thread may still be reading. */
void camera_close(camera *self);

/* Waits for the next frame, or fails with FSC_ERROR_CANCELLED once another thread has set
 * `*stopping`. One thread at a time. */
fsc_status camera_read(camera *self, const atomic_bool *stopping, image *result, fsc_error *error);

#endif
