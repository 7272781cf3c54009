/* A camera, through FFmpeg's reader of Video4Linux. io/video/camera.h is its user. */
#ifndef IO_MODULES_VIDEO_READ_CAPTURE_H
#define IO_MODULES_VIDEO_READ_CAPTURE_H

#include "io/common/module.h"

extern const camera_functions capture_functions;

#endif
