/* A video file as an encoder: each page becomes a frame. Pages that came from a video keep their
 * times, and bring its sound along. */
#ifndef IO_MODULES_VIDEO_WRITE_OUTPUT_H
#define IO_MODULES_VIDEO_WRITE_OUTPUT_H

#include "io/encoders/encoding.h"

fsc_status video_output_encode(encoding *job);
void video_output_close(void *state);

#endif
