/* What a frame's numbers are, and what they mean. Kernels read this too, so it has only types. */
#ifndef FILTERSCOPE_SAMPLES_H
#define FILTERSCOPE_SAMPLES_H

#ifndef __OPENCL_C_VERSION__
#include <stdbool.h>
#endif

/* The type of one channel of one pixel, in the machine's own byte order. */
typedef enum fsc_sample { FSC_SAMPLE_U8 = 0, FSC_SAMPLE_U16 = 1, FSC_SAMPLE_F32 = 2 } fsc_sample;

/* The channels, in their order in memory. Colour is never premultiplied, and a layout with no alpha
 * is opaque. A planar frame has all rows of one channel, then all of the next, a stride apart. */
typedef enum fsc_layout {
    FSC_LAYOUT_RGBA = 0,
    FSC_LAYOUT_GREY = 1,
    FSC_LAYOUT_RGB = 2,
    FSC_LAYOUT_BGR = 3,
    FSC_LAYOUT_BGRA = 4,
    FSC_LAYOUT_PLANAR_RGB = 5,
    FSC_LAYOUT_PLANAR_RGBA = 6
} fsc_layout;

/* A nominal range is the pair of values that stand for black and for white. The usual one is 0 to
 * 255, 0 to 65,535, or 0 to 1 for floats. Alpha always has the usual one. */
typedef struct fsc_range {
    float black;
    float white;
} fsc_range;

/* Zeroed, these are the usual units of any frame. */
typedef struct fsc_units {
    fsc_range range; /* black is below white, or both are 0 for the usual range */
    float no_data;   /* if there is one, statistics leave it out as they do NaN and infinity */
    bool has_no_data;
    bool linear; /* floats of linear light, which are encoded as sRGB when they become integers */
} fsc_units;

#endif
