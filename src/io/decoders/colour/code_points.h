/* Colour spaces that a file names by their numbers in ITU-T H.273. */
#ifndef IO_DECODERS_COLOUR_CODE_POINTS_H
#define IO_DECODERS_COLOUR_CODE_POINTS_H

#include "io/decoders/decoding.h"

enum {
    PRIMARIES_SRGB = 1,
    TRANSFER_GAMMA_22 = 4,
    TRANSFER_GAMMA_28 = 5,
    TRANSFER_LINEAR = 8,
    TRANSFER_PQ = 16,
    TRANSFER_HLG = 18
};

/* Whether it needs no conversion. As in browsers, video's usual curve is taken for sRGB's. */
bool code_points_are_srgb(code_points space);

/* The 3x3 floats that take linear light to sRGB's primaries, or NULL if those are unknown. */
const void *code_points_matrix(int primaries);
/* The linear light of a sample from 0 to 1. For PQ and HLG, 1 is the white of paper. */
float code_points_light(int transfer, float sample);

/* For a decoder whose floats are linear light, to be encoded unless they are wanted as stored. */
static inline void code_points_declare_light(decoding *job)
{
    job->space = (code_points){PRIMARIES_SRGB, TRANSFER_LINEAR};
    job->result->units.linear = job->options.as_stored;
}

/* Converts the result's frame from the job's `space`, or notes one that is unknown. PQ and HLG give
 * floats of linear light, in which 1 is the white of paper. Units that are linear stay so. */
fsc_status code_points_convert(const decoding *job);

#endif
