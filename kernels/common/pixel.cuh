// Arithmetic on one pixel, held as a word with red in its low byte.
#ifndef FSC_KERNELS_COMMON_PIXEL_CUH
#define FSC_KERNELS_COMMON_PIXEL_CUH

#include <hardware.cuh>

#include "base/arithmetic.h"

constexpr int LANES = 32;
constexpr unsigned ALL_LANES = ~0U;
constexpr uint32_t ALPHA = 0xFF000000;
// Factors that add and subtract words of packed fields.
constexpr uint32_t PLUS = 1;
constexpr uint32_t MINUS = ~0U;

// Four pixels side by side: what a lane moves in one 16-byte access.
struct Quad {
    uint32_t at[4];
};

__host__ __device__ constexpr int divide_up(int value, int divisor)
{
    return (value + divisor - 1) / divisor;
}

__host__ __device__ constexpr int round_up(int value, int multiple)
{
    return divide_up(value, multiple) * multiple;
}

FSC_DEVICE Quad quad_of(uint4 words)
{
    return {{words.x, words.y, words.z, words.w}};
}

FSC_DEVICE uint4 words_of(const Quad &quad)
{
    return make_uint4(quad.at[0], quad.at[1], quad.at[2], quad.at[3]);
}

FSC_DEVICE uint32_t byte_of(uint32_t word, int index)
{
    return __byte_perm(word, 0, 0x4440 + index);
}

FSC_DEVICE uint32_t with_alpha_of(uint32_t colour, uint32_t pixel)
{
    return __byte_perm(colour, pixel, 0x7210);
}

// A word's low byte in each of R, G and B.
FSC_DEVICE uint32_t grey_with_alpha_of(uint32_t level, uint32_t pixel)
{
    return __byte_perm(level, pixel, 0x7000);
}

// Bytes 0 and 2, or 1 and 3, of one word and then of another.
FSC_DEVICE uint32_t even_bytes(uint32_t first, uint32_t second)
{
    return __byte_perm(first, second, 0x6420);
}

FSC_DEVICE uint32_t odd_bytes(uint32_t first, uint32_t second)
{
    return __byte_perm(first, second, 0x7531);
}

FSC_DEVICE uint32_t low_halves(uint32_t first, uint32_t second)
{
    return __byte_perm(first, second, 0x5410);
}

// The low bytes of three words as R, G and B. The alpha is arbitrary.
FSC_DEVICE uint32_t join_colour(uint32_t red, uint32_t green, uint32_t blue)
{
    return __byte_perm(__byte_perm(red, green, 0x40), blue, 0x410);
}

// Byte `index` of each of four words.
FSC_DEVICE uint32_t gather_bytes(const Quad &quad, int index = 0)
{
    const uint32_t pick = 0x40 + 0x11 * index;
    return __byte_perm(__byte_perm(quad.at[0], quad.at[1], pick),
                       __byte_perm(quad.at[2], quad.at[3], pick), 0x5410);
}

// A word whose byte LUMA_BYTE is the luma: doubled weights turn the shift into a choice of byte.
constexpr int LUMA_BYTE = 2;
FSC_DEVICE uint32_t luma_word(uint32_t pixel)
{
    constexpr uint32_t red_green = 2U * FSC_LUMA_RED | 2U * FSC_LUMA_GREEN << 16;
    return __dp2a_hi(2U * FSC_LUMA_BLUE, pixel, __dp2a_lo(red_green, pixel, 1U << FSC_LUMA_SHIFT));
}

FSC_DEVICE uint32_t luma_of(uint32_t pixel)
{
    return luma_word(pixel) >> 8 * LUMA_BYTE;
}

FSC_DEVICE uint32_t gather_lumas(const Quad &quad)
{
    return gather_bytes({{luma_word(quad.at[0]), luma_word(quad.at[1]), luma_word(quad.at[2]),
                          luma_word(quad.at[3])}},
                        LUMA_BYTE);
}

// Floats from 2^23 up count in ones, with the integer in their low bits. That converts either
// way without the slow conversion unit, and a difference of two such floats needs no correction.
constexpr float FLOAT_BIAS = 8388608.0F;
FSC_DEVICE float biased_float(uint32_t word, int index)
{
    return __uint_as_float(__byte_perm(word, 0x4B000000, 0x7440 + index));
}

FSC_DEVICE float float_of(uint32_t word, int index)
{
    return biased_float(word, index) - FLOAT_BIAS;
}

// rint of a value from 0 to 255, in the low byte.
FSC_DEVICE uint32_t round_in_low_byte(float value)
{
    return __float_as_uint(value + FLOAT_BIAS);
}

// A word whose byte PREMULTIPLIED_BYTE is fsc_premultiply of one colour. Dividing by 255 is
// multiplying by 257 / 65536, and a dot product picks the colour's byte as it multiplies.
constexpr int PREMULTIPLIED_BYTE = 2;
FSC_DEVICE uint32_t premultiplied_word(uint32_t pixel, int channel)
{
    constexpr uint32_t half = 128 * 257;
    const uint32_t alpha_times_257 = __byte_perm(pixel, 0, channel == 1 ? 0x3344 : 0x4433);
    return channel == 2 ? __dp2a_hi(alpha_times_257, pixel, half)
                        : __dp2a_lo(alpha_times_257, pixel, half);
}

FSC_DEVICE uint32_t premultiply(uint32_t pixel)
{
    return low_halves(__byte_perm(premultiplied_word(pixel, 0), premultiplied_word(pixel, 1), 0x62),
                      __byte_perm(premultiplied_word(pixel, 2), pixel, 0x72));
}

// fsc_unpremultiply of colours that are at most their alpha, as a blur's are, in one instruction
// each. A small integer, read as a float, is a number of the smallest float's units, so its product
// with 255 / alpha is rounded to a whole number. That factor is a little high, so halves go up.
struct Unpremultiplier {
    float factor;

    FSC_DEVICE explicit Unpremultiplier(uint32_t alpha)
    {
        // Alpha in units of 2^-23, and never quite 0.
        const float divisor = fmaf(__uint_as_float(alpha), 0x1p126F, 0x1p-60F);
        factor = approximate_reciprocal(divisor) * (255 * 0x1.00001p-23F);
    }

    FSC_DEVICE uint32_t operator()(uint32_t colour) const
    {
        return __float_as_uint(__uint_as_float(colour) * factor);
    }
};

// Of any pixel.
FSC_DEVICE uint32_t unpremultiply(uint32_t pixel)
{
    const uint32_t alpha = pixel >> 24;
    const Unpremultiplier divided(alpha);
    const auto colour = [&](int channel) { return divided(min(byte_of(pixel, channel), alpha)); };
    return colour(0) + (colour(1) << 8) + (colour(2) << 16) + (pixel & ALPHA);
}

template <int Count>
FSC_DEVICE void premultiply(Quad (&quads)[Count])
{
#pragma unroll
    for (int index = 0; index < 4 * Count; index++) {
        quads[index / 4].at[index % 4] = premultiply(quads[index / 4].at[index % 4]);
    }
}

template <int Count>
FSC_DEVICE void unpremultiply(Quad (&quads)[Count])
{
#pragma unroll
    for (int index = 0; index < 4 * Count; index++) {
        quads[index / 4].at[index % 4] = unpremultiply(quads[index / 4].at[index % 4]);
    }
}

template <typename Value>
FSC_DEVICE Value from_left(Value value, int lanes = 1)
{
    return __shfl_up_sync(ALL_LANES, value, lanes);
}

template <typename Value>
FSC_DEVICE Value from_right(Value value, int lanes = 1)
{
    return __shfl_down_sync(ALL_LANES, value, lanes);
}

// Makes each value the sum over this lane and those before it. Several hide each other's latency.
template <int Count>
FSC_DEVICE void warp_prefixes(uint32_t (&values)[Count])
{
#pragma unroll
    for (int distance = 1; distance < LANES; distance *= 2) {
#pragma unroll
        for (uint32_t &value : values) {
            value = plus_earlier(value, distance);
        }
    }
}

FSC_DEVICE uint32_t warp_prefix(uint32_t value)
{
    uint32_t values[1] = {value};
    warp_prefixes(values);
    return values[0];
}

// Divides by a constant in one instruction. An integer under 2^24, read as a float, is a number of
// the smallest float's units, and so is its product with the reciprocal. Rounded down, that is the
// exact quotient for a power of two, or a divisor to 2^15, where the quotient is under 256.
struct Quotient {
    float reciprocal; // rounded up

    Quotient() = default;
    explicit Quotient(uint32_t divisor) : reciprocal(1.0F / divisor)
    {
        if (static_cast<double>(reciprocal) * divisor < 1) {
            reciprocal = nextafterf(reciprocal, 1);
        }
    }

    FSC_DEVICE uint32_t operator()(uint32_t sum) const
    {
        return __float_as_uint(__fmul_rd(__uint_as_float(sum), reciprocal));
    }
};

#endif
