/* Makes a small picture of a file's first page, as the window would first show it. */
#ifndef VIEWER_IMAGES_FOLDER_THUMBNAIL_H
#define VIEWER_IMAGES_FOLDER_THUMBNAIL_H

#include <filterscope/context.h>

enum { THUMBNAIL_WIDTH = 144, THUMBNAIL_HEIGHT = 108 };

/* The result is 8-bit RGBA within that size, and is zeroed after a failure. An image that would
 * take over 512 MiB is refused before it is decoded. */
fsc_status thumbnail_make(fsc_context *context, const char *path, bool as_stored, fsc_frame *result,
                          fsc_error *error);

#endif
