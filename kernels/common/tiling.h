/* Tiles of a frame, for the filters that count each one's luma. Portable. */
#ifndef FSC_KERNELS_COMMON_TILING_H
#define FSC_KERNELS_COMMON_TILING_H

#include "base/dialect.h"

enum { FSC_LEVELS = 256 };

/* `tiles` to a side. They cover the frame, padded by reflection to the right and below. */
typedef struct fsc_tiling {
    int tiles;
    int tile_width;
    int tile_height;
} fsc_tiling;

/* As in OpenCV, both sides are padded if either does not divide. */
FSC_SHARED fsc_tiling fsc_tiling_for(int width, int height, int tiles)
{
    const int padding = width % tiles != 0 || height % tiles != 0;
    const fsc_tiling tiling = {tiles, width / tiles + padding, height / tiles + padding};
    return tiling;
}

#endif
