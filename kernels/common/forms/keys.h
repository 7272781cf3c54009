/* Pixels as whole numbers, for fast forms. GPUs are slow to convert between floats and integers, so
 * on 8 bits these loads and stores never do. Portable. */
#ifndef FSC_KERNELS_COMMON_FORMS_KEYS_H
#define FSC_KERNELS_COMMON_FORMS_KEYS_H

#include "kernels/common/forms/form.h"

/* R, G, B and A. A whole sample is its own key, and a float has its fsc_order_key. */
typedef struct keys {
    uint32_t of[4];
} keys;

/* From 2^23 a float has no bits for a fraction, so its lowest are a whole number's own. */
#define WHOLE_BIAS 0x1p23F
#define WHOLE_BIAS_BITS 0x4B000000U

/* Both for numbers from 0 to 2^23. The second rounds, with ties to even. */
FUNCTION float float_of_whole(uint32_t whole)
{
    return fsc_float_of_bits(whole | WHOLE_BIAS_BITS) - WHOLE_BIAS;
}

FUNCTION uint32_t whole_of_float(float value)
{
    const fsc_float_bits biased = {value + WHOLE_BIAS};
    return biased.bits ^ WHOLE_BIAS_BITS;
}

FUNCTION uint32_t key_of_sample(float value)
{
    return SOURCE_IS_FLOATS ? fsc_order_key(value) : whole_of_float(value);
}

FUNCTION float sample_of_key(uint32_t key)
{
    return SOURCE_IS_FLOATS ? fsc_float_of_key(key) : float_of_whole(key);
}

FUNCTION keys keys_of_pixel(pixel value)
{
    const keys made = {{key_of_sample(value.r), key_of_sample(value.g), key_of_sample(value.b),
                        key_of_sample(value.a)}};
    return made;
}

FUNCTION pixel pixel_of_keys(keys value)
{
    return rgba(sample_of_key(value.of[0]), sample_of_key(value.of[1]), sample_of_key(value.of[2]),
                sample_of_key(value.of[ALPHA]));
}

/* Fills in the channels that a form does not work out. */
FUNCTION keys completed(const image *of, keys value)
{
    const keys whole = {{value.of[0], value.of[COLOURS == 1 ? 0 : 1], value.of[COLOURS - 1],
                         FSC_CHANNELS == 4 ? value.of[ALPHA] : key_of_sample(of->full)}};
    return whole;
}

FUNCTION uint32_t luma_of_bytes(keys value)
{
    return COLOURS == 1 ? value.of[0] : fsc_luma(value.of[0], value.of[1], value.of[2]);
}

/* As through_point. */
FUNCTION keys bytes_through(GLOBAL const fsc_point *point, keys value)
{
    if (point->has_colour_table) {
        UNROLLED
        for (int colour = 0; colour < 3; colour++) {
            value.of[colour] = point->colour_table[value.of[colour]];
        }
    }
    if (point->has_luma) {
        const uint32_t level = fsc_luma(value.of[0], value.of[1], value.of[2]);
        value.of[0] = point->has_grey_table ? point->grey_table[level] : level;
        value.of[1] = value.of[2] = value.of[0];
    }
    return value;
}

/* As `inside`. */
FUNCTION keys keys_inside(const image *from, int x, int y)
{
    if (!FSC_PLAIN_BYTES) {
        return keys_of_pixel(inside(from, x, y));
    }
    GLOBAL const uint8_t *start = start_of_pixel(from, x, y);
    const uint32_t word = from->channels == 1 ? *start : *(GLOBAL const uint32_t *)start;
    const keys grey_keys = {{word, word, word, 255}};
    const keys colour_keys = {{word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24}};
    const keys value = from->channels == 1 ? grey_keys : colour_keys;
    return completed(from, from->point ? bytes_through(from->point, value) : value);
}

FUNCTION pixel pixel_inside(const image *from, int x, int y)
{
    return FSC_PLAIN_BYTES ? pixel_of_keys(keys_inside(from, x, y)) : inside(from, x, y);
}

/* As `put`, for a result with the source's type of sample. */
FUNCTION void put_keys(const operands *in, int x, int y, keys value)
{
    const image *to = &in->result;
    value = completed(&in->source, value);
    if (!FSC_PLAIN_BYTES) {
        put(in, x, y, pixel_of_keys(value));
        return;
    }
    value = to->point ? bytes_through(to->point, value) : value;
    GLOBAL uint8_t *start = start_of_pixel(to, x, y);
    if (to->channels == 1) {
        *start = (uint8_t)value.of[0];
    } else {
        *(GLOBAL uint32_t *)start =
            value.of[0] | value.of[1] << 8 | value.of[2] << 16 | value.of[ALPHA] << 24;
    }
}

/* The same for colours alone, which keep the source's alpha. */
FUNCTION void put_colours(const operands *in, int x, int y, keys value)
{
    value.of[ALPHA] = FSC_CHANNELS == 4 ? keys_inside(&in->source, x, y).of[ALPHA] : 0;
    put_keys(in, x, y, value);
}

FUNCTION float held_to_type(const image *of, float value)
{
    return SOURCE_IS_FLOATS ? value : fminf(fmaxf(value, 0), of->full);
}

FUNCTION void put_pixel(const operands *in, int x, int y, pixel value)
{
    const image *of = &in->source;
    put_keys(in, x, y,
             keys_of_pixel(rgba(held_to_type(of, value.r), held_to_type(of, value.g),
                                held_to_type(of, value.b), held_to_type(of, value.a))));
}

FUNCTION uint32_t least(uint32_t first, uint32_t second)
{
    return first < second ? first : second;
}

FUNCTION uint32_t greatest(uint32_t first, uint32_t second)
{
    return first > second ? first : second;
}

#endif
