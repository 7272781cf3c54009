/* What a pass of threshold is told, on every device, and what its modes mean. Portable. */
#ifndef FSC_KERNELS_THRESHOLD_SETTINGS_H
#define FSC_KERNELS_THRESHOLD_SETTINGS_H

#include "base/format.h"

enum { FSC_LEVEL_GIVEN, FSC_LEVEL_BY_OTSU, FSC_LEVEL_BY_TRIANGLE };
enum { FSC_MODE_BINARY, FSC_MODE_INVERSE, FSC_MODE_TO_ZERO, FSC_MODE_TRUNCATE };

typedef struct fsc_threshold_settings {
    float level; /* in the image's own units */
    int choice;  /* of the level */
    int mode;
} fsc_threshold_settings;

/* `black` and `white` are the result's. NaN becomes black, except that truncating keeps it. */
FSC_SHARED float fsc_thresholded(int mode, float luma, float level, float black, float white)
{
    if (mode == FSC_MODE_BINARY) {
        return luma > level ? white : black;
    }
    if (mode == FSC_MODE_INVERSE) {
        return luma <= level ? white : black;
    }
    if (mode == FSC_MODE_TO_ZERO) {
        return luma > level ? luma : black;
    }
    return luma > level ? level : luma;
}

/* The same on plain 8 bits, where the triangle's level may be -1. */
FSC_SHARED uint8_t fsc_thresholded_byte(int mode, int luma, int level)
{
    return (uint8_t)fmaxf(fsc_thresholded(mode, (float)luma, (float)level, 0, 255), 0);
}

#endif
