/* mask and overlay both paint some of an image's pixels. Portable. */
#ifndef FSC_KERNELS_MASKING_SETTINGS_H
#define FSC_KERNELS_MASKING_SETTINGS_H

#include "base/dialect.h"

/* Which pixels, of those that the mask sets and those that it does not. */
typedef enum fsc_painted_area {
    FSC_PAINT_OUTSIDE,
    FSC_PAINT_INSIDE,
    FSC_PAINT_OUTLINE
} fsc_painted_area;

typedef struct fsc_masking_settings {
    fsc_painted_area area;
    float paint[3];   /* red, green and blue in the image's units, times the opacity */
    float shown;      /* 1 - opacity */
    int clears_alpha; /* painted pixels become transparent */
} fsc_masking_settings;

/* Whether a mask's luma sets its pixel. NaN does not. */
FSC_SHARED bool fsc_is_set(float luma, float black)
{
    return luma < black || luma > black;
}

/* Opaque paint covers even NaN. */
FSC_SHARED float fsc_painted(float value, float shown, float paint)
{
    return shown == 0 ? paint : fmaf(value, shown, paint);
}

#endif
