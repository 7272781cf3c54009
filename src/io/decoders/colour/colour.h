/* From a file's colours to sRGB. */
#ifndef IO_DECODERS_COLOUR_COLOUR_H
#define IO_DECODERS_COLOUR_COLOUR_H

#include "io/decoders/decoding.h"

/* Converts the result's frame, at its own depth, from the inks, ICC profile or code points that the
 * decoder reported. What cannot be used is passed over with a note. */
fsc_status colour_convert(decoding *job);

#endif
