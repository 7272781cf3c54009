/* How pixels are stored and read. Portable. */
#ifndef FSC_BASE_FORMAT_H
#define FSC_BASE_FORMAT_H

#include <filterscope/samples.h>

#include "base/dialect.h"

/* What lies beyond a frame's edge. Reflection does not repeat the edge's own pixel. */
typedef enum fsc_border { FSC_BORDER_REFLECT, FSC_BORDER_REPLICATE } fsc_border;

/* A point operation on 8 bits, in the form that any run of them composes to: a table, the luma,
 * and another table. Each part may be absent, and a zeroed one is the identity. Alpha is kept. */
typedef struct fsc_point {
    uint8_t colour_table[256]; /* first, on R, G and B */
    uint8_t grey_table[256];   /* last, on the luma */
    bool has_colour_table;
    bool has_luma;
    bool has_grey_table; /* only with has_luma */
} fsc_point;

FSC_SHARED int fsc_sample_bytes(fsc_sample sample)
{
    return sample == FSC_SAMPLE_U8 ? 1 : (sample == FSC_SAMPLE_U16 ? 2 : 4);
}

/* White in the usual range, which is also a full alpha. */
FSC_SHARED float fsc_sample_full(fsc_sample sample)
{
    return sample == FSC_SAMPLE_U8 ? 255.0F : (sample == FSC_SAMPLE_U16 ? 65535.0F : 1.0F);
}

/* Dividing last keeps an exact half exact. */
FSC_SHARED double fsc_rescale(float value, fsc_range from, fsc_range to)
{
    return to.black + ((double)value - from.black) * ((double)to.white - to.black) /
                          ((double)from.white - from.black);
}

FSC_SHARED bool fsc_layout_has_alpha(fsc_layout layout)
{
    return layout == FSC_LAYOUT_RGBA || layout == FSC_LAYOUT_BGRA ||
           layout == FSC_LAYOUT_PLANAR_RGBA;
}

FSC_SHARED bool fsc_layout_is_planar(fsc_layout layout)
{
    return layout == FSC_LAYOUT_PLANAR_RGB || layout == FSC_LAYOUT_PLANAR_RGBA;
}

FSC_SHARED int fsc_layout_channels(fsc_layout layout)
{
    return layout == FSC_LAYOUT_GREY ? 1 : (fsc_layout_has_alpha(layout) ? 4 : 3);
}

/* How many blocks of rows a frame has. */
FSC_SHARED int fsc_layout_planes(fsc_layout layout)
{
    return fsc_layout_is_planar(layout) ? fsc_layout_channels(layout) : 1;
}

/* From one pixel of a row to the next. */
FSC_SHARED int fsc_pixel_bytes(fsc_layout layout, fsc_sample sample)
{
    return fsc_layout_channels(layout) / fsc_layout_planes(layout) * fsc_sample_bytes(sample);
}

FSC_SHARED bool fsc_point_is_identity(FSC_GLOBAL const fsc_point *point)
{
    return !point->has_colour_table && !point->has_luma;
}

/* The row or column that is read in place of one outside the frame. */
FSC_SHARED int fsc_border_index(int index, int length, fsc_border border)
{
    if (border == FSC_BORDER_REPLICATE || length == 1) {
        return index < 0 ? 0 : (index < length ? index : length - 1);
    }
    while (index < 0 || index >= length) {
        index = index < 0 ? -index : 2 * (length - 1) - index;
    }
    return index;
}

#endif
