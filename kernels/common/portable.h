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
#include "base/schedule.h"
#include "base/view.h"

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

/* A compiler that builds for one job sets this if all its images are 8-bit grey or RGBA. A pixel of
 * four channels then moves as one word. */
#ifndef FSC_PLAIN_BYTES
#define FSC_PLAIN_BYTES 0
#endif

/* In the image's own units. A grey image's has R = G = B. Alpha is full if the image has none. */
typedef struct pixel {
    float r, g, b, a;
} pixel;

typedef struct image {
    int width;
    int height;
    float black; /* the nominal range */
    float white;
    float full; /* the alpha of an opaque pixel */
    fsc_sample sample;
    float no_data; /* NaN if there is none */
    bool linear;
    /* For `at` and `put` alone. */
    GLOBAL uint8_t *pixels;
    ptrdiff_t stride;
    int pixel_bytes;
    int channels;
    ptrdiff_t offsets[4];          /* of R, G, B and A, from a pixel's start */
    GLOBAL const fsc_point *point; /* stages that were fused into the load or store, or 0 */
} image;

typedef struct operands {
    image source;
    image second; /* for an operation with two inputs */
    image result; /* for its size and range */
    GLOBAL void *workspace;
} operands;

FSC_SHARED image image_in(fsc_view view, GLOBAL uint8_t *pixels, GLOBAL const fsc_point *point)
{
    const ptrdiff_t step = fsc_layout_is_planar(view.layout) ? (ptrdiff_t)view.channel_stride
                                                             : fsc_sample_bytes(view.sample);
    const ptrdiff_t red =
        view.layout == FSC_LAYOUT_BGR || view.layout == FSC_LAYOUT_BGRA ? 2 * step : 0;
    const image made = {view.width,
                        view.height,
                        view.range.black,
                        view.range.white,
                        fsc_sample_full(view.sample),
                        view.sample,
                        view.no_data,
                        view.linear != 0,
                        pixels,
                        (ptrdiff_t)view.stride,
                        fsc_pixel_bytes(view.layout, view.sample),
                        fsc_layout_channels(view.layout),
                        {red, step, 2 * step - red, 3 * step},
                        point};
    return made;
}

FUNCTION pixel rgba(float red, float green, float blue, float alpha)
{
    const pixel made = {red, green, blue, alpha};
    return made;
}

FUNCTION pixel grey(float level, float alpha)
{
    return rgba(level, level, level, alpha);
}

FUNCTION bool has_whole_samples(const image *of)
{
    return of->sample != FSC_SAMPLE_F32;
}

/* Whether statistics count a value. */
FUNCTION bool is_data(const image *of, float value)
{
    return isfinite(value) && value != of->no_data;
}

/* `value` held to 0..1. NaN stays. */
FUNCTION double clamped_share(double value)
{
    return value < 0 ? 0 : (value > 1 ? 1 : value);
}

/* The value that lies `share` of the way from black to white. It is rounded here for whole samples,
 * since a float on the way would round it twice. */
FUNCTION float in_range_of(const image *of, double share)
{
    const double value = of->black + ((double)of->white - of->black) * share;
    return (float)(has_whole_samples(of) ? rint(value) : value);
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
    if (has_whole_samples(from)) {
        return (float)fsc_luma((uint32_t)value.r, (uint32_t)value.g, (uint32_t)value.b);
    }
    const float unit = 1.0F / (1 << FSC_LUMA_SHIFT);
    const float sum = FSC_LUMA_RED * unit * value.r + FSC_LUMA_GREEN * unit * value.g +
                      FSC_LUMA_BLUE * unit * value.b;
    return value.r == value.g && value.g == value.b ? value.r : sum;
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

FUNCTION float read_sample(const image *from, GLOBAL const uint8_t *start, int channel)
{
    GLOBAL const uint8_t *place = start + from->offsets[channel];
    if (from->sample == FSC_SAMPLE_F32) {
        return *(GLOBAL const float *)place;
    }
    return from->sample == FSC_SAMPLE_U8 ? *place : *(GLOBAL const uint16_t *)place;
}

FUNCTION GLOBAL uint8_t *start_of_pixel(const image *of, int x, int y)
{
    return of->pixels + y * of->stride + (ptrdiff_t)x * of->pixel_bytes;
}

FUNCTION pixel read_pixel(const image *from, GLOBAL const uint8_t *start)
{
    if (FSC_PLAIN_BYTES && from->channels == 4) {
        const uint32_t word = *(GLOBAL const uint32_t *)start;
        return rgba((uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                    (uint8_t)(word >> 24));
    }
    pixel value = grey(read_sample(from, start, 0), from->full);
    if (from->channels > 1) {
        value.g = read_sample(from, start, 1);
        value.b = read_sample(from, start, 2);
        value.a = from->channels == 4 ? read_sample(from, start, 3) : value.a;
    }
    return value;
}

/* The pixel at x, y, which must be inside the image. */
FUNCTION pixel inside(const image *from, int x, int y)
{
    const pixel value = read_pixel(from, start_of_pixel(from, x, y));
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

/* Whole samples are clamped to their type and rounded with ties to even, and NaN becomes 0. */
FUNCTION float storable(const image *to, float value)
{
    if (has_whole_samples(to)) {
        return rintf(value > 0 ? (value < to->full ? value : to->full) : 0);
    }
    return isnan(value) ? fsc_float_of_bits(FSC_NAN_BITS) : value;
}

FUNCTION void write_sample(const image *to, GLOBAL uint8_t *start, int channel, float value)
{
    GLOBAL uint8_t *place = start + to->offsets[channel];
    if (to->sample == FSC_SAMPLE_F32) {
        *(GLOBAL float *)place = value;
    } else if (to->sample == FSC_SAMPLE_U16) {
        *(GLOBAL uint16_t *)place = (uint16_t)value;
    } else {
        *place = (uint8_t)value;
    }
}

/* Stores what `filter` returned, whose alpha is on the source's scale. A definition does not call
 * this itself. */
FUNCTION void put(const operands *in, int x, int y, pixel value)
{
    const image *to = &in->result;
    GLOBAL uint8_t *start = start_of_pixel(to, x, y);
    const float alpha =
        to->full == in->source.full ? value.a : value.a * to->full / in->source.full;
    value = rgba(storable(to, value.r), storable(to, value.g), storable(to, value.b),
                 storable(to, alpha));
    value = to->point ? through_point(to, value) : value;
    if (FSC_PLAIN_BYTES && to->channels == 4) {
        *(GLOBAL uint32_t *)start = (uint32_t)value.r | (uint32_t)value.g << 8 |
                                    (uint32_t)value.b << 16 | (uint32_t)value.a << 24;
        return;
    }
    write_sample(to, start, 0, value.r);
    if (to->channels > 1) {
        write_sample(to, start, 1, value.g);
        write_sample(to, start, 2, value.b);
    }
    if (to->channels == 4) {
        write_sample(to, start, 3, value.a);
    }
}

#endif
