/* Shares a frame's rows among a few threads, so that converting its colours does not hold up the
 * decoder's and the encoder's. */
#ifndef IO_MODULES_VIDEO_COMMON_BANDS_H
#define IO_MODULES_VIDEO_COMMON_BANDS_H

#include <stdbool.h>

/* Does rows `top`, which is even, to `bottom` - 1. False if memory ran out. */
typedef bool band_function(const void *data, int top, int bottom);

/* Returns once all are done, and false if any failed. */
bool bands_run(band_function *function, const void *data, int width, int height);

#endif
