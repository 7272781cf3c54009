/* Pixels inside the library. A value says what they are, and a plane also says where. */
#ifndef FSC_BASE_PLANE_H
#define FSC_BASE_PLANE_H

#include <filterscope/frame.h>

#include "base/view.h"

FSC_BEGIN_DECLARATIONS

/* What a pass reads or writes, as far as that is known before it runs. */
typedef struct fsc_value {
    int width;
    int height;
    int frames; /* 1, or the size of a batch */
    fsc_layout layout;
    fsc_sample sample;
    fsc_units units; /* with the range stated */
    bool opaque;     /* every alpha is full */
    bool grey;       /* R = G = B in every pixel */
} fsc_value;

/* Upright pixels: row y is at pixels + y * stride, and the stride may be negative. */
typedef struct fsc_plane {
    uint8_t *pixels;
    ptrdiff_t stride;
    int width;
    int height;
    int channels; /* the layout's */
    fsc_layout layout;
    fsc_sample sample;
    fsc_units units;
    bool opaque;
    bool grey;
    fsc_memory memory;
    int frames;
    ptrdiff_t channel_stride; /* in a planar layout; never negative */
    ptrdiff_t frame_stride;   /* from a frame of a batch to the next, of either sign */
} fsc_plane;

static inline bool fsc_memory_is_host(fsc_memory memory)
{
    return memory == FSC_MEMORY_HOST || memory == FSC_MEMORY_PINNED;
}

fsc_units fsc_usual_units(fsc_sample sample);
bool fsc_range_equal(fsc_range first, fsc_range second);
bool fsc_units_equal(const fsc_units *first, const fsc_units *second);
/* Whether the range is the type's usual one, and every value counts as data. */
bool fsc_units_are_usual(const fsc_units *units, fsc_sample sample);

bool fsc_value_equal(const fsc_value *first, const fsc_value *second);
fsc_value fsc_value_in_layout(fsc_value value, fsc_layout layout);
size_t fsc_value_row_bytes(const fsc_value *value);

/* Lays a value out in memory that starts at `bytes`. A negative `stride` puts its last row first.
 */
fsc_plane fsc_value_plane(const fsc_value *value, void *bytes, ptrdiff_t stride, fsc_memory memory);
fsc_value fsc_plane_value(const fsc_plane *plane);
fsc_view fsc_plane_view(const fsc_plane *plane);

size_t fsc_plane_row_bytes(const fsc_plane *plane);
/* The plane's lowest address, and the number of bytes from there to the end of its last pixel. */
uint8_t *fsc_plane_start(const fsc_plane *plane);
size_t fsc_plane_span(const fsc_plane *plane);
bool fsc_planes_overlap(const fsc_plane *first, const fsc_plane *second);
/* Whether every row starts and ends on a multiple of 4 bytes. */
bool fsc_plane_has_whole_words(const fsc_plane *plane);
/* Whether its frames follow each other as their rows do, so that they are one tall frame. */
bool fsc_plane_is_one_column(const fsc_plane *plane);

/* One frame of a batch. A single frame stands for every one. */
fsc_plane fsc_plane_frame(const fsc_plane *plane, int frame);
/* `count` frames from `first`. Again a single frame stands for them all. */
fsc_plane fsc_plane_frames(const fsc_plane *plane, int first, int count);
/* One channel of a planar layout, as grey. Any other layout is its own only part. */
fsc_plane fsc_plane_part(const fsc_plane *plane, int channel);
fsc_plane fsc_plane_rows(const fsc_plane *plane, int top, int rows);

FSC_END_DECLARATIONS
#endif
