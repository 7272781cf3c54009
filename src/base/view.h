/* A frame's shape and units with no address, which a kernel can take as an argument. Portable. */
#ifndef FSC_BASE_VIEW_H
#define FSC_BASE_VIEW_H

#include "base/format.h"

typedef struct fsc_view {
    int64_t stride;
    int64_t channel_stride;
    int width;
    int height;
    fsc_layout layout;
    fsc_sample sample;
    fsc_range range;
    float no_data; /* NaN if there is none */
    int linear;
} fsc_view;

#endif
