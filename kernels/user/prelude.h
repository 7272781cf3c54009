/* What a user's portable filter is written with. This text is compiled when the filter is loaded,
 * as C, CUDA or OpenCL C, in front of the user's own. All that is not for the user starts with
 * fsc_.
 *
 * It is compiled for one format, and these are defined before it:
 *
 *     FSC_SAMPLE       unsigned char, unsigned short or float
 *     FSC_CHANNELS     the source's, 1 or 4; the result always has 4
 *     FSC_WHOLE        1 if the samples are whole numbers
 *     FSC_EXACT        a type that holds their luma exactly: float or double
 *     FSC_FULL         the alpha of an opaque pixel
 *     FSC_MARGIN       how far from its pixel the filter probably reads, from 0 to 16
 *     FSC_LUMA_*, FSC_NAN_BITS     as in base/arithmetic.h
 *     FSC_CALL_FILTER(source, x, y, settings)     calls the user's function with its parameters
 *
 * A back end's entry point comes after the user's text. For each pixel it calls fsc_centred, the
 * filter and fsc_storable. It may define FSC_LOAD(address), to read an fsc_stored its own way, and
 * FSC_TO_FLOAT(stored, channel) to convert one of its samples. If it defines FSC_WINDOW as 1, it
 * gives every image a window. */
#ifdef __cplusplus
#define FSC_FUNCTION static __device__ __forceinline__
#define FSC_SELDOM static __device__ __noinline__
#define restrict __restrict__
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef long int64_t;
typedef unsigned long uint64_t;
#ifndef INFINITY
#define INFINITY __int_as_float(0x7F800000)
#define NAN __int_as_float(FSC_NAN_BITS)
#endif
#ifndef FLT_MAX
#define FLT_MAX 3.40282347e+38F
#define FLT_MIN 1.17549435e-38F
#define FLT_EPSILON 1.19209290e-7F
#endif
#ifndef INT_MAX
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#endif
#else
/* C is given CUDA's meanings: sqrt of a float is a float, and abs, min and max take any number.
 * OpenCL C has no headers, and maths.cl stands in for them. */
#ifndef __OPENCL_C_VERSION__
#include <float.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <tgmath.h>
#undef I
#undef complex
#endif
#define FSC_FUNCTION static inline __attribute__((always_inline, unused))
/* Out of line, so that a filter stays small enough for its loops to be unrolled and vectorised. */
#define FSC_SELDOM static __attribute__((noinline, const, unused))
#define __device__
#define __host__
#define __constant__ const
#define __forceinline__ inline
#define FSC_OVERLOADS(type, name, absolute, least, most)                                           \
    FSC_FUNCTION type fsc_abs_##name(type a)                                                       \
    {                                                                                              \
        return absolute;                                                                           \
    }                                                                                              \
    FSC_FUNCTION type fsc_min_##name(type a, type b)                                               \
    {                                                                                              \
        return least;                                                                              \
    }                                                                                              \
    FSC_FUNCTION type fsc_max_##name(type a, type b)                                               \
    {                                                                                              \
        return most;                                                                               \
    }
FSC_OVERLOADS(int, int, a < 0 ? -a : a, a<b ? a : b, a> b ? a : b)
FSC_OVERLOADS(int64_t, long, a < 0 ? -a : a, a<b ? a : b, a> b ? a : b)
FSC_OVERLOADS(float, float, fabsf(a), a<b || b != b ? a : b, a> b || b != b ? a : b)
FSC_OVERLOADS(double, double, fabs(a), a<b || b != b ? a : b, a> b || b != b ? a : b)
#ifndef __OPENCL_C_VERSION__
#define FSC_OVERLOAD(function, value)                                                              \
    _Generic(value, int                                                                            \
             : function##_int, float                                                               \
             : function##_float, double                                                            \
             : function##_double, default                                                          \
             : function##_long)
#define abs(a) FSC_OVERLOAD(fsc_abs, +(a))(a)
#define min(a, b) FSC_OVERLOAD(fsc_min, (a) + (b))(a, b)
#define max(a, b) FSC_OVERLOAD(fsc_max, (a) + (b))(a, b)
#endif
#define fminf(a, b) fsc_min_float(a, b)
#define fmaxf(a, b) fsc_max_float(a, b)
#endif

/* These mark a pointer to a frame, and each variable that the user declares outside a function. */
#ifndef __OPENCL_C_VERSION__
#define FSC_GLOBAL
#define FSC_TABLE
#endif

#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif

/* In the image's own units. A grey image's has r = g = b, and a full alpha. */
typedef struct pixel {
    float r, g, b, a;
} pixel;

typedef struct image {
    int width;
    int height;
    float black; /* the nominal range */
    float white;
    /* The rows that are in memory, which may be only a band of the image. */
    FSC_GLOBAL const unsigned char *fsc_pixels;
    int64_t fsc_stride;
    int fsc_top;
    int fsc_rows;
    /* The pixel being made, and how far memory is known to go on each side of it, or -1. */
    int fsc_x;
    int fsc_y;
    int fsc_margin;
    /* That pixel in a copy of those within the margin, whose rows have no padding, or NULL. */
    FSC_GLOBAL const unsigned char *fsc_window;
} image;

/* As fsc_user_settings in base/user_code.h. */
typedef struct fsc_settings {
    float fsc_black;
    float fsc_white;
    int fsc_top;
    int fsc_image_height;
    union {
        int fsc_whole;
        float fsc_real;
    } fsc_values[16];
} fsc_settings;

/* A pixel of the source, and one of the result, as they lie in memory. */
typedef struct fsc_stored {
    FSC_SAMPLE fsc_samples[FSC_CHANNELS];
} fsc_stored;

typedef struct fsc_result {
    FSC_SAMPLE fsc_samples[4];
} fsc_result;

#ifndef FSC_LOAD
#define FSC_LOAD(address) (*(address))
#endif
#ifndef FSC_TO_FLOAT
#define FSC_TO_FLOAT(stored, channel) (float)stored.fsc_samples[channel]
#endif

/* Reflection repeats every 2 * (length - 1) pixels, so any distance takes one division. */
FSC_FUNCTION int fsc_reflect(int index, int length)
{
    if ((unsigned)index < (unsigned)length) {
        return index;
    }
    const unsigned period = length > 1 ? 2U * (unsigned)(length - 1) : 1U;
    const unsigned phase = (index < 0 ? 0U - (unsigned)index : (unsigned)index) % period;
    return (int)(phase < (unsigned)length ? phase : period - phase);
}

FSC_FUNCTION bool fsc_is_within(int index, int centre, int margin)
{
    return margin >= 0 && (unsigned)index - (unsigned)centre + (unsigned)margin <= 2U * margin;
}

/* Where any pixel is, in bytes. The clamp keeps a filter that understates its reach in its band. */
FSC_SELDOM int64_t fsc_reflected_offset(int x, int y, int width, int height, int top, int rows,
                                        int64_t stride)
{
    const int row = fsc_reflect(y, height) - top;
    return (row < 0 ? 0 : (row < rows ? row : rows - 1)) * stride +
           fsc_reflect(x, width) * (int64_t)sizeof(fsc_stored);
}

/* A C compiler makes good vector code of 32-bit words and shifts, and poor code of single bytes. */
#if !defined(__cplusplus) && FSC_WHOLE && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define FSC_IN_WORDS 1
#define FSC_BITS (8 * (int)sizeof(FSC_SAMPLE))
#ifdef __OPENCL_C_VERSION__
typedef __global uint32_t fsc_word __attribute__((aligned(sizeof(FSC_SAMPLE) == 1 ? 4 : 2)));
#else
typedef uint32_t fsc_word __attribute__((aligned(1)));
#endif
#else
#define FSC_IN_WORDS 0
#endif

FSC_FUNCTION pixel fsc_read(FSC_GLOBAL const unsigned char *address)
{
#if FSC_IN_WORDS && FSC_CHANNELS == 4
    const fsc_word *words = (const fsc_word *)address;
#define FSC_READ(channel)                                                                          \
    (float)(int)(words[channel * FSC_BITS / 32] >> channel * FSC_BITS % 32 & (int)FSC_FULL)
#else
    const fsc_stored stored = FSC_LOAD((FSC_GLOBAL const fsc_stored *)address);
#define FSC_READ(channel) FSC_TO_FLOAT(stored, channel)
#endif
#if FSC_CHANNELS == 1
    const pixel value = {FSC_READ(0), FSC_READ(0), FSC_READ(0), FSC_FULL};
#else
    const pixel value = {FSC_READ(0), FSC_READ(1), FSC_READ(2), FSC_READ(3)};
#endif
    return value;
}

/* On a GPU this second test saves a call. In C `at` keeps to one branch, for the vectoriser. */
FSC_FUNCTION bool fsc_is_in_memory(image source, int x, int y)
{
#if defined(__cplusplus) || defined(__OPENCL_C_VERSION__)
    return (unsigned)x < (unsigned)source.width &&
           (unsigned)y - (unsigned)source.fsc_top < (unsigned)source.fsc_rows;
#else
    return false;
#endif
}

/* The pixel at any x and y. For a fixed offset, such as x + 1, the compiler settles the first test,
 * and no check is left. */
FSC_FUNCTION pixel at(image source, int x, int y)
{
    const bool within = fsc_is_within(x, source.fsc_x, source.fsc_margin) &
                        fsc_is_within(y, source.fsc_y, source.fsc_margin);
#if FSC_WINDOW
    if (within) {
        const int index = (y - source.fsc_y) * (2 * FSC_MARGIN + 1) + (x - source.fsc_x);
        return fsc_read(source.fsc_window + index * (int)sizeof(fsc_stored));
    }
#endif
    if (within || fsc_is_in_memory(source, x, y)) {
        return fsc_read(source.fsc_pixels + (y - source.fsc_top) * source.fsc_stride +
                        x * (int64_t)sizeof(fsc_stored));
    }
    return fsc_read(source.fsc_pixels + fsc_reflected_offset(x, y, source.width, source.height,
                                                             source.fsc_top, source.fsc_rows,
                                                             source.fsc_stride));
}

typedef union fsc_float_bits {
    float fsc_real;
    uint32_t fsc_bits;
} fsc_float_bits;

/* Clamps, and rounds with ties to even. NaN becomes 0. Adding 2^23 leaves a float no bits for a
 * fraction, so the addition does the rounding. */
FSC_FUNCTION uint32_t fsc_to_whole(float value)
{
    const float positive = value > 0 ? value : 0;
    const fsc_float_bits sum = {(positive < FSC_FULL ? positive : FSC_FULL) + 8388608.0F};
    return sum.fsc_bits & (uint32_t)FSC_FULL;
}

FSC_FUNCTION FSC_SAMPLE fsc_to_sample(float value)
{
#if FSC_WHOLE
    return (FSC_SAMPLE)fsc_to_whole(value);
#else
    fsc_float_bits not_a_number;
    not_a_number.fsc_bits = FSC_NAN_BITS;
    return value == value ? value : not_a_number.fsc_real;
#endif
}

/* The built-in filters' luma. With whole samples it is rounded to a whole number, halves up, but a
 * grey pixel's is always its own level. */
FSC_FUNCTION float luma(pixel value)
{
    const float unit = 1.0F / (1 << FSC_LUMA_SHIFT);
#if FSC_WHOLE
    /* The sum is exact: 8-bit samples need 23 bits, and 16-bit ones a double. */
    const FSC_EXACT exact = FSC_LUMA_RED * unit * (FSC_EXACT)value.r +
                            FSC_LUMA_GREEN * unit * (FSC_EXACT)value.g +
                            FSC_LUMA_BLUE * unit * (FSC_EXACT)value.b;
    const float sum = (float)floor(exact + 0.5F);
#else
    const float sum = FSC_LUMA_RED * unit * value.r + FSC_LUMA_GREEN * unit * value.g +
                      FSC_LUMA_BLUE * unit * value.b;
#endif
    return value.r == value.g && value.g == value.b ? value.r : sum;
}

/* The source for a plane of `rows` rows. */
FSC_FUNCTION image fsc_image(FSC_GLOBAL const void *pixels, int64_t stride, int width, int rows,
                             const fsc_settings *settings)
{
    const image made = {width,
                        settings->fsc_image_height,
                        settings->fsc_black,
                        settings->fsc_white,
                        (FSC_GLOBAL const unsigned char *)pixels,
                        stride,
                        settings->fsc_top,
                        rows,
                        0,
                        0,
                        -1,
                        0};
    return made;
}

/* The same for making the pixel at x, y, where y is the plane's row + fsc_top. `margin` is a
 * constant: that many pixels on every side are in the plane, or it is -1. */
FSC_FUNCTION image fsc_centred(image source, int x, int y, int margin)
{
    source.fsc_x = x;
    source.fsc_y = y;
    source.fsc_margin = margin;
    return source;
}

FSC_FUNCTION fsc_result fsc_storable(pixel value)
{
    const fsc_result result = {{fsc_to_sample(value.r), fsc_to_sample(value.g),
                                fsc_to_sample(value.b), fsc_to_sample(value.a)}};
    return result;
}

#ifndef __cplusplus
FSC_FUNCTION void fsc_write(FSC_GLOBAL fsc_result *address, pixel value)
{
#if FSC_IN_WORDS
    fsc_word *words = (fsc_word *)address;
    const uint32_t red_green = fsc_to_whole(value.r) | fsc_to_whole(value.g) << FSC_BITS;
    const uint32_t blue_alpha = fsc_to_whole(value.b) | fsc_to_whole(value.a) << FSC_BITS;
    if (FSC_BITS == 8) {
        words[0] = red_green | blue_alpha << 16;
    } else {
        words[0] = red_green;
        words[1] = blue_alpha;
    }
#else
    address->fsc_samples[0] = fsc_to_sample(value.r);
    address->fsc_samples[1] = fsc_to_sample(value.g);
    address->fsc_samples[2] = fsc_to_sample(value.b);
    address->fsc_samples[3] = fsc_to_sample(value.a);
#endif
}
#endif

/* The entry point asks for all that it calls to be inlined, which clang does only one call deep. */
#if defined(__clang__) && !defined(__cplusplus) && !defined(__OPENCL_C_VERSION__)
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#endif
