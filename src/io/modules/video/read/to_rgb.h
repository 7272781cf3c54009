/* Turns a decoded frame into a picture: grey or RGBA, at the depth that it was stored in. */
#ifndef IO_MODULES_VIDEO_READ_TO_RGB_H
#define IO_MODULES_VIDEO_READ_TO_RGB_H

#include "io/decoders/decoding.h"
#include "io/modules/video/common/ffmpeg.h"

/* Starts the result's frame, fills it, and sets its units. */
fsc_status to_rgb_convert(decoding *job, const AVFrame *frame);

#endif
