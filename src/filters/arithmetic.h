/* Arithmetic that the CPU and CUDA must agree on to the bit. Both compile it with contraction
 * off, so a multiply and an add fuse only where fmaf is written. */
#ifndef FSC_FILTERS_ARITHMETIC_H
#define FSC_FILTERS_ARITHMETIC_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __CUDACC__
#define FSC_SHARED __host__ __device__ static inline
#else
#define FSC_SHARED static inline
#endif

enum { FSC_LUMA_RED = 9798, FSC_LUMA_GREEN = 19235, FSC_LUMA_BLUE = 3735, FSC_LUMA_SHIFT = 15 };
enum { FSC_CANNY_TAN_22 = 13573, FSC_CANNY_SHIFT = 15 };

FSC_SHARED uint32_t fsc_luma(uint32_t red, uint32_t green, uint32_t blue)
{
    return (FSC_LUMA_RED * red + FSC_LUMA_GREEN * green + FSC_LUMA_BLUE * blue +
            (1U << (FSC_LUMA_SHIFT - 1))) >>
           FSC_LUMA_SHIFT;
}

FSC_SHARED uint32_t fsc_premultiply(uint32_t colour, uint32_t alpha)
{
    return (colour * alpha + 127) / 255;
}

FSC_SHARED uint32_t fsc_unpremultiply(uint32_t weighted, uint32_t alpha)
{
    uint32_t colour = alpha ? (weighted * 255 + alpha / 2) / alpha : 0;
    return colour < 255 ? colour : 255;
}

FSC_SHARED uint8_t fsc_round_to_byte(float value)
{
    return (uint8_t)rintf(fminf(fmaxf(value, 0.0F), 255.0F));
}

FSC_SHARED uint8_t fsc_unsharp(float source, float blur, float source_weight, float blur_weight)
{
    return fsc_round_to_byte(fmaf(source, source_weight, blur * blur_weight));
}

/* Otsu's level is the first maximum of the between-class variance. The order of the operations
 * decides ties, so the pixels at or below each level are summed by one recurrence. */
typedef struct fsc_otsu_class {
    double share;
    double mean;
} fsc_otsu_class;

FSC_SHARED bool fsc_otsu_divides(double share)
{
    return share >= FLT_EPSILON && share <= 1.0 - FLT_EPSILON;
}

/* Adds the next level, which has `share` of all pixels. */
FSC_SHARED fsc_otsu_class fsc_otsu_grow(fsc_otsu_class low, int level, double share)
{
    low.mean *= low.share;
    low.share += share;
    if (fsc_otsu_divides(low.share)) {
        low.mean = (low.mean + level * share) / low.share;
    }
    return low;
}

FSC_SHARED double fsc_otsu_variance(fsc_otsu_class low, double mean)
{
    const double high_share = 1.0 - low.share;
    const double gap = low.mean - (mean - low.share * low.mean) / high_share;
    return fsc_otsu_divides(low.share) ? low.share * high_share * gap * gap : 0;
}

FSC_SHARED double fsc_otsu_mean(const uint32_t counts[256], uint32_t total)
{
    uint64_t weighted = 0;
    for (int level = 0; level < 256; level++) {
        weighted += (uint64_t)level * counts[level];
    }
    return (double)weighted * (1.0 / total);
}

FSC_SHARED int fsc_otsu_level(const uint32_t counts[256], uint32_t total)
{
    const double mean = fsc_otsu_mean(counts, total);
    fsc_otsu_class low = {0, 0};
    double best_variance = 0;
    int best = 0;
    for (int level = 0; level < 256; level++) {
        low = fsc_otsu_grow(low, level, counts[level] * (1.0 / total));
        const double variance = fsc_otsu_variance(low, mean);
        if (variance > best_variance) {
            best_variance = variance;
            best = level;
        }
    }
    return best;
}

/* `up_to` counts the pixels at or below `level`, and `first` those in the first occupied bin. */
FSC_SHARED uint8_t fsc_equalize_entry(int level, uint32_t up_to, uint32_t first, uint32_t total)
{
    if (first == total) {
        return (uint8_t)level;
    }
    const float scale = 255.0F / (float)(total - first);
    return up_to > first ? fsc_round_to_byte((float)(up_to - first) * scale) : 0;
}

/* CLAHE's tiles cover the frame padded by reflection to the right and below. */
typedef struct fsc_clahe_grid {
    int tiles;
    int tile_width;
    int tile_height;
    uint32_t limit; /* of a bin's count */
    float scale;    /* from a running count to a level */
    float per_column;
    float per_row;
} fsc_clahe_grid;

FSC_SHARED fsc_clahe_grid fsc_clahe_grid_for(int width, int height, int tiles, double clip)
{
    const int padding = width % tiles != 0 || height % tiles != 0;
    fsc_clahe_grid grid = {tiles, width / tiles + padding, height / tiles + padding, 0, 0, 0, 0};
    const int area = grid.tile_width * grid.tile_height;
    const int limit = (int)(clip * area / 256);
    grid.limit = clip > 0 ? (uint32_t)(limit > 1 ? limit : 1) : UINT32_MAX;
    grid.scale = 255.0F / (float)area;
    grid.per_column = 1.0F / (float)grid.tile_width;
    grid.per_row = 1.0F / (float)grid.tile_height;
    return grid;
}

/* A bin's count after clipping, where `excess` is what all of the tile's bins lost. */
FSC_SHARED uint32_t fsc_clahe_bin(uint32_t level, uint32_t count, uint32_t limit, uint32_t excess)
{
    const uint32_t rest = excess % 256;
    const uint32_t step = rest ? 256 / rest : 1;
    return (count < limit ? count : limit) + excess / 256 +
           (level % step == 0 && level / step < rest);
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
FSC_SHARED uint8_t fsc_clahe_blend(float top_left, float top_right, float bottom_left,
                                   float bottom_right, float right_share, float bottom_share)
{
    return fsc_round_to_byte(fsc_clahe_mix(fsc_clahe_mix(top_left, top_right, right_share),
                                           fsc_clahe_mix(bottom_left, bottom_right, right_share),
                                           bottom_share));
}

#endif
