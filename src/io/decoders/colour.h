/* From a file's colours to sRGB. */
#ifndef IO_DECODERS_COLOUR_H
#define IO_DECODERS_COLOUR_H

#include "io/common/buffer.h"
#include "io/common/notes.h"

#include <filterscope/frame.h>

/* Converts a frame with no gap between rows in place. It holds RGBA or, if `cmyk`, amounts of ink.
 * The ICC profile may be empty; one that cannot be used is passed over with a note. */
void colour_convert(fsc_frame *frame, bool cmyk, const buffer *profile, notes *list);

/* Sets the colours of a frame with no gap between rows, and leaves its alpha. `lab` has three
 * samples a pixel, in ICC's encoding. False if memory ran out, or the build has no lcms2. */
bool colour_convert_lab(const uint16_t *lab, fsc_frame *frame);

#endif
