/* What a definition is written with. A definition says plainly what a filter computes, in the
 * subset that C, CUDA and OpenCL C share. Every back end compiles that one text, and tuned code is
 * held to it. It gives:
 *
 *     typedef ... settings;     what its descriptor passes, or void
 *     pixel filter(in, given, x, y)            the result's pixel at x, y
 *
 * One that must first look at more than a pixel's neighbours defines HAS_STEPS, and adds:
 *
 *     fsc_schedule plan_steps(in, given)       its workspace, and the extent of each step
 *     void run_step(in, given, step, x, y)     one item of a step
 *
 * Calls for different x and y may run at once, in any order. */
#ifndef FSC_KERNELS_COMMON_PORTABLE_H
#define FSC_KERNELS_COMMON_PORTABLE_H

#include "base/arithmetic.h"
#include "base/format.h"
#include "base/schedule.h"

#define GLOBAL FSC_GLOBAL

/* FUNCTION opens each function. The others use a uint32_t that several calls may change at once;
 * shared_swap stores `value` only if it finds `expected`, and gives what it found. */
#if defined(__OPENCL_C_VERSION__)
#define FUNCTION static inline
#define shared_read(address) (*(volatile GLOBAL uint32_t *)(address))
#define shared_add atomic_add
#define shared_swap atomic_cmpxchg
#elif defined(__cplusplus)
#include <hardware.cuh>
#define FUNCTION __device__ static inline
#define shared_read(address) (*(volatile uint32_t *)(address))
#define shared_add atomicAdd
#define shared_swap atomicCAS
#else
#define FUNCTION static inline
#define shared_read(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define shared_add(address, value) __atomic_fetch_add(address, value, __ATOMIC_RELAXED)
#define shared_swap __sync_val_compare_and_swap
#endif

/* In the image's own units. A grey image's has R = G = B and a white alpha. */
typedef struct pixel {
    float r, g, b, a;
} pixel;

typedef struct image {
    int width;
    int height;
    float black; /* the nominal range */
    float white;
    /* For `at` and `put` alone. */
    GLOBAL uint8_t *pixels;
    ptrdiff_t stride;
    int channels;
    fsc_sample sample;
    GLOBAL const fsc_point *point; /* stages that were fused into the load or store, or 0 */
} image;

typedef struct operands {
    image source;
    image second; /* for an operation with two inputs */
    image result; /* for its size and range */
    GLOBAL void *workspace;
} operands;

FUNCTION pixel rgba(float red, float green, float blue, float alpha)
{
    const pixel made = {red, green, blue, alpha};
    return made;
}

FUNCTION pixel grey(float level, float alpha)
{
    return rgba(level, level, level, alpha);
}

/* A mask's pixel. */
FUNCTION pixel black_or_white(const operands *in, bool white, float alpha)
{
    return grey(white ? in->result.white : in->result.black, alpha);
}

/* sum + value * weight for each colour, rounded once. The sum keeps its alpha. */
FUNCTION pixel add_scaled(pixel sum, pixel value, float weight)
{
    return rgba(fmaf(value.r, weight, sum.r), fmaf(value.g, weight, sum.g),
                fmaf(value.b, weight, sum.b), sum.a);
}

/* Whole for whole samples. A grey pixel's is its own level, which a sum of floats might miss. */
FUNCTION float luma(const image *from, pixel value)
{
    if (from->sample != FSC_SAMPLE_F32) {
        return (float)fsc_luma((uint32_t)value.r, (uint32_t)value.g, (uint32_t)value.b);
    }
    const float sum = FSC_LUMA_RED * value.r + FSC_LUMA_GREEN * value.g + FSC_LUMA_BLUE * value.b;
    return value.r == value.g && value.g == value.b ? value.r : sum / (1 << FSC_LUMA_SHIFT);
}

FUNCTION pixel through_point(const image *owner, pixel value)
{
    GLOBAL const fsc_point *point = owner->point;
    if (point->has_colour_table) {
        value = rgba(point->colour_table[(int)value.r], point->colour_table[(int)value.g],
                     point->colour_table[(int)value.b], value.a);
    }
    if (point->has_luma) {
        const float level = luma(owner, value);
        value = grey(point->has_grey_table ? point->grey_table[(int)level] : level, value.a);
    }
    return value;
}

FUNCTION float read_sample(GLOBAL const uint8_t *row, fsc_sample sample, int index)
{
    if (sample == FSC_SAMPLE_F32) {
        return ((GLOBAL const float *)row)[index];
    }
    return sample == FSC_SAMPLE_U8 ? row[index] : ((GLOBAL const uint16_t *)row)[index];
}

/* The pixel at x, y, which must be inside the image. */
FUNCTION pixel inside(const image *from, int x, int y)
{
    GLOBAL const uint8_t *row = from->pixels + y * from->stride;
    const fsc_sample sample = from->sample;
    const pixel value =
        from->channels == 1
            ? grey(read_sample(row, sample, x), from->white)
            : rgba(read_sample(row, sample, 4 * x), read_sample(row, sample, 4 * x + 1),
                   read_sample(row, sample, 4 * x + 2), read_sample(row, sample, 4 * x + 3));
    return from->point ? through_point(from, value) : value;
}

/* The pixel at any x and y. */
FUNCTION pixel at(const image *from, int x, int y, fsc_border border)
{
    return inside(from, fsc_border_index(x, from->width, border),
                  fsc_border_index(y, from->height, border));
}

/* A pixel's place in a workspace that holds something for each. */
FUNCTION size_t index_of(const image *of, int x, int y)
{
    return (size_t)y * (size_t)of->width + (size_t)x;
}

FUNCTION size_t pixel_count(const image *of)
{
    return index_of(of, 0, of->height);
}

FUNCTION fsc_schedule no_steps(void)
{
    const fsc_schedule none = {0, {{0, 0}}};
    return none;
}

/* Whole samples are clamped to their type, and rounded with ties to even. */
FUNCTION float storable(fsc_sample sample, float value)
{
    const float most = sample == FSC_SAMPLE_U8 ? 255.0F : 65535.0F;
    return sample == FSC_SAMPLE_F32 ? value : rintf(fminf(fmaxf(value, 0.0F), most));
}

FUNCTION void write_sample(GLOBAL uint8_t *row, fsc_sample sample, int index, float value)
{
    if (sample == FSC_SAMPLE_F32) {
        ((GLOBAL float *)row)[index] = value;
    } else if (sample == FSC_SAMPLE_U16) {
        ((GLOBAL uint16_t *)row)[index] = (uint16_t)value;
    } else {
        row[index] = (uint8_t)value;
    }
}

/* Stores what `filter` returned. A definition does not call this itself. */
FUNCTION void put(const image *to, int x, int y, pixel value)
{
    GLOBAL uint8_t *row = to->pixels + y * to->stride;
    const fsc_sample sample = to->sample;
    value = rgba(storable(sample, value.r), storable(sample, value.g), storable(sample, value.b),
                 storable(sample, value.a));
    value = to->point ? through_point(to, value) : value;
    write_sample(row, sample, x * to->channels, value.r);
    if (to->channels == 4) {
        write_sample(row, sample, 4 * x + 1, value.g);
        write_sample(row, sample, 4 * x + 2, value.b);
        write_sample(row, sample, 4 * x + 3, value.a);
    }
}

#endif
