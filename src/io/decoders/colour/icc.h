/* Conversions through ICC profiles: icc_lcms.c, or icc_none.c in a build without lcms2. */
#ifndef IO_DECODERS_COLOUR_ICC_H
#define IO_DECODERS_COLOUR_ICC_H

#include "io/decoders/decoding.h"

/* Converts the colours of the result's frame from the job's profile, and leaves the fourth channel.
 * A profile that cannot be used gets a note, and leaves `*converted` false. */
fsc_status icc_convert(decoding *job, bool *converted);

/* Whether the job's profile is one for sRGB, with which icc_convert would do nothing. */
bool icc_is_srgb(const decoding *job);

/* Sets the colours of an RGBA8 or RGBA16 frame with no gap between rows, and leaves its alpha.
 * `lab` has three samples a pixel, in ICC's encoding. False if memory ran out, or there is no
 * lcms2. */
bool icc_convert_lab(const uint16_t *lab, fsc_frame *frame);

#endif
