/* What the parts of the FITS module share. */
#ifndef IO_MODULES_FITS_H
#define IO_MODULES_FITS_H

#include "io/decoders/decoding.h"
#include "io/encoders/encoding.h"

/* FITS has no colour of its own. A cube is a colour picture if this keyword, which says what its
 * third axis is, is "RGB" or "RGBA". */
#define FITS_COLOUR_KEYWORD "CTYPE3"

static inline const char *fits_colour_name(int64_t planes)
{
    return planes == 3 ? "RGB" : planes == 4 ? "RGBA" : NULL;
}

/* The picture's row, counted from its top, that a stored row holds. FITS starts at the bottom. */
static inline int fits_picture_row(const fsc_frame *frame, int stored_row, bool as_stored)
{
    return as_stored ? stored_row : frame->height - 1 - stored_row;
}

fsc_status fits_encode(encoding *job);

#endif
