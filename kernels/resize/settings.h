/* What resize's kernel is given. `nearest` only moves samples, and is not here. */
#ifndef FSC_KERNELS_RESIZE_SETTINGS_H
#define FSC_KERNELS_RESIZE_SETTINGS_H

#include "base/dialect.h"

/* The first two mix a pair of pixels on each axis, and the others sum a run of them. */
typedef enum fsc_resize_method {
    FSC_RESIZE_LINEAR,
    FSC_RESIZE_AREA_ENLARGED, /* `area`, where either side grows */
    FSC_RESIZE_AREA,
    FSC_RESIZE_CUBIC
} fsc_resize_method;

typedef struct fsc_resize_axis {
    double scale;   /* pixels of the input for each of the result */
    double inverse; /* of the scale */
    double sliver;  /* `area` leaves out a pixel of which it covers no more than this */
    int length;     /* the input's */
    fsc_resize_method method;
} fsc_resize_axis;

typedef struct fsc_resize_settings {
    fsc_resize_axis across;
    fsc_resize_axis down;
    bool halved; /* exactly, both ways */
    bool weigh;  /* colour by alpha */
} fsc_resize_settings;

FSC_SHARED bool fsc_resize_mixes_pairs(fsc_resize_method method)
{
    return method == FSC_RESIZE_LINEAR || method == FSC_RESIZE_AREA_ENLARGED;
}

/* What is added to a mix of 16 bits before it is rounded. The mean of four has its halves go up. */
FSC_SHARED float fsc_resize_tie_break(bool halved)
{
    return halved ? 0.125F : 0;
}

#endif
