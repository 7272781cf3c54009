/* CLAHE's tables and their blending, for the definition and the tuned code alike. Portable. */
#ifndef FSC_KERNELS_CLAHE_TABLES_H
#define FSC_KERNELS_CLAHE_TABLES_H

#include "base/arithmetic.h"
#include "kernels/common/tiling.h"

typedef struct fsc_clahe_grid {
    fsc_tiling tiling;
    uint32_t limit; /* of a bin's count */
    float scale;    /* from a running count to a level */
    float per_column;
    float per_row;
} fsc_clahe_grid;

/* The most that a bin keeps, in a tile of `area` pixels. */
FSC_SHARED uint32_t fsc_clahe_limit(double clip, uint32_t area, uint32_t bins)
{
    return clip > 0 ? (uint32_t)fmin(fmax(clip * area / bins, 1.0), (double)area) : UINT32_MAX;
}

/* For 8 bits. */
FSC_SHARED fsc_clahe_grid fsc_clahe_grid_for(int width, int height, int tiles, double clip)
{
    const fsc_tiling tiling = fsc_tiling_for(width, height, tiles);
    const int area = tiling.tile_width * tiling.tile_height;
    const fsc_clahe_grid grid = {tiling, fsc_clahe_limit(clip, (uint32_t)area, FSC_LEVELS),
                                 255.0F / (float)area, 1.0F / (float)tiling.tile_width,
                                 1.0F / (float)tiling.tile_height};
    return grid;
}

/* A bin's count after clipping, where `excess` is what all of the tile's bins lost. */
FSC_SHARED uint32_t fsc_clahe_bin(uint32_t level, uint32_t bins, uint32_t count, uint32_t limit,
                                  uint32_t excess)
{
    const uint32_t rest = excess % bins;
    const uint32_t step = rest ? bins / rest : 1;
    return (count < limit ? count : limit) + excess / bins +
           (level % step == 0 && level / step < rest);
}

FSC_SHARED uint32_t fsc_clahe_excess(FSC_GLOBAL const uint32_t *counts, uint32_t bins,
                                     uint32_t limit)
{
    uint32_t excess = 0;
    for (uint32_t level = 0; level < bins; level++) {
        excess += counts[level] > limit ? counts[level] - limit : 0;
    }
    return excess;
}

FSC_SHARED void fsc_clahe_table(FSC_GLOBAL const uint32_t *counts, fsc_clahe_grid grid,
                                FSC_GLOBAL uint8_t *table)
{
    const uint32_t excess = fsc_clahe_excess(counts, FSC_LEVELS, grid.limit);
    uint32_t up_to = 0;
    for (uint32_t level = 0; level < FSC_LEVELS; level++) {
        up_to += fsc_clahe_bin(level, FSC_LEVELS, counts[level], grid.limit, excess);
        table[level] = fsc_round_to_byte((float)up_to * grid.scale);
    }
}

/* The two tiles whose centres a column or row lies between, and the second one's share. */
typedef struct fsc_clahe_span {
    int first;
    int second;
    float share;
} fsc_clahe_span;

FSC_SHARED fsc_clahe_span fsc_clahe_span_at(int position, float per_pixel, int tiles)
{
    const float place = (float)position * per_pixel - 0.5F;
    const float whole = floorf(place);
    const int first = (int)whole;
    const fsc_clahe_span span = {first > 0 ? first : 0, first + 1 < tiles ? first + 1 : tiles - 1,
                                 place - whole};
    return span;
}

FSC_SHARED float fsc_clahe_mix(float first, float second, float share)
{
    return first * (1.0F - share) + second * share;
}

/* Columns are mixed first, then rows. */
FSC_SHARED float fsc_clahe_blend(float top_left, float top_right, float bottom_left,
                                 float bottom_right, float right_share, float bottom_share)
{
    return fsc_clahe_mix(fsc_clahe_mix(top_left, top_right, right_share),
                         fsc_clahe_mix(bottom_left, bottom_right, right_share), bottom_share);
}

#endif
