/* The steps that follow every decoder, from stored pixels to an upright picture in sRGB. */
#ifndef IO_DECODERS_FINISH_H
#define IO_DECODERS_FINISH_H

#include "io/decoders/decoding.h"

/* Acts on what the decoder reported in `job`. The result may get a new frame. */
fsc_status finish_picture(decoding *job);

#endif
