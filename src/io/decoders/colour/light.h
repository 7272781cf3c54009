/* Converts to sRGB from a colour space that is a curve for each channel, and then a matrix. */
#ifndef IO_DECODERS_COLOUR_LIGHT_H
#define IO_DECODERS_COLOUR_LIGHT_H

#include "io/decoders/decoding.h"

typedef struct light_model {
    /* The linear light of a sample, where 0 is black and 1 is white in both. */
    float (*curve)(const void *data, int channel, float sample);
    const void *data;
    float matrix[3][3]; /* from that light to sRGB's; not used for a grey frame */
    bool to_linear;     /* give floats of linear light, whatever the frame held */
} light_model;

/* Converts the result's frame. Alpha stays, and so do pixels that hold no data. */
fsc_status light_convert(const decoding *job, const light_model *model);

/* sRGB's curve and its inverse, which go on past white and below black. */
float light_to_srgb(double light);
float light_from_srgb(float sample);

/* Whether a pixel's colours, `count` samples from `first`, are finite and not the no-data value. */
bool light_is_data(const image *picture, fsc_sample sample, size_t first, size_t count);

#endif
