/* The part of reading a GIF that is the same for giflib and stb_image: finding its frames. The
 * job's state is an animation, and a frame's data runs from its descriptor to its last, empty
 * block. */
#ifndef IO_DECODERS_GIF_GIF_FILE_H
#define IO_DECODERS_GIF_GIF_FILE_H

#include "io/decoders/animation.h"

/* Starts the result's frame and decodes the page, through this build's library. */
fsc_status gif_file_decode_pixels(decoding *job);

#endif
