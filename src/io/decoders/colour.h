/* From a file's colours to sRGB. */
#ifndef IO_DECODERS_COLOUR_H
#define IO_DECODERS_COLOUR_H

#include "io/decoders/decoding.h"

/* Converts the result's frame, at its own depth, from the inks, ICC profile or code points that the
 * decoder reported. What cannot be used is passed over with a note. */
fsc_status colour_convert(decoding *job);

/* Sets the colours of a frame with no gap between rows, and leaves its alpha. `lab` has three
 * samples a pixel, in ICC's encoding. False if memory ran out, or the build has no lcms2. */
bool colour_convert_lab(const uint16_t *lab, fsc_frame *frame);

#endif
