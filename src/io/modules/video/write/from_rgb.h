/* Turns a picture into the frame that an encoder takes. What is transparent is put on white. */
#ifndef IO_MODULES_VIDEO_WRITE_FROM_RGB_H
#define IO_MODULES_VIDEO_WRITE_FROM_RGB_H

#include "io/encoders/encoding.h"
#include "io/modules/video/common/ffmpeg.h"

/* `frame` has the picture's size, its buffers, its matrix and its range. Its format is RGB, or
 * planar YCbCr in 4:2:0 or 4:4:4. False if memory ran out. */
bool from_rgb_convert(const encoding *job, AVFrame *frame);

#endif
