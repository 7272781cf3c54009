/* Arithmetic that many filters share, and that every device must agree on to the bit. Portable. */
#ifndef FSC_BASE_ARITHMETIC_H
#define FSC_BASE_ARITHMETIC_H

#include "base/dialect.h"

enum { FSC_LUMA_RED = 9798, FSC_LUMA_GREEN = 19235, FSC_LUMA_BLUE = 3735, FSC_LUMA_SHIFT = 15 };

FSC_SHARED int fsc_min(int first, int second)
{
    return first < second ? first : second;
}

FSC_SHARED int fsc_max(int first, int second)
{
    return first > second ? first : second;
}

FSC_SHARED size_t fsc_round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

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

/* Devices make different NaNs, so every one that is stored becomes this. */
#define FSC_NAN_BITS 0x7FC00000U
#define FSC_SIGN_BIT 0x80000000U

typedef union fsc_float_bits {
    float value;
    uint32_t bits;
} fsc_float_bits;

FSC_SHARED float fsc_float_of_bits(uint32_t bits)
{
    fsc_float_bits both;
    both.bits = bits;
    return both.value;
}

/* A whole number that sorts as the float does, with -0 below +0 and any NaN above infinity. */
FSC_SHARED uint32_t fsc_order_key(float value)
{
    const fsc_float_bits both = {value};
    const uint32_t bits = isnan(value) ? FSC_NAN_BITS : both.bits;
    return bits & FSC_SIGN_BIT ? ~bits : bits | FSC_SIGN_BIT;
}

FSC_SHARED float fsc_float_of_key(uint32_t key)
{
    return fsc_float_of_bits(key & FSC_SIGN_BIT ? key ^ FSC_SIGN_BIT : ~key);
}

FSC_SHARED uint8_t fsc_round_to_byte(float value)
{
    return (uint8_t)rintf(fminf(fmaxf(value, 0.0F), 255.0F));
}

#endif
