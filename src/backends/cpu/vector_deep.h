/* What code for 16-bit and float samples needs besides vector.h. Functions that take a `sample` are
 * meant to be given a constant, so that each caller is compiled for one type. */
#ifndef FSC_BACKENDS_CPU_VECTOR_DEEP_H
#define FSC_BACKENDS_CPU_VECTOR_DEEP_H

#include "backends/cpu/vector.h"
#include "base/arithmetic.h"
#include "base/format.h"

#if FSC_VECTOR_BYTES > 16
#include "backends/cpu/vector/deep_x86.h"
#else
#include "backends/cpu/vector/deep_portable.h"
#endif

FSC_INLINE fsc_floats fsc_load_floats(const void *address)
{
    return (fsc_floats)fsc_load(address);
}

FSC_INLINE void fsc_store_floats(void *address, fsc_floats value)
{
    fsc_store(address, (fsc_u8s)value);
}

FSC_INLINE fsc_u32s fsc_load_u32(const void *address)
{
    return (fsc_u32s)fsc_load(address);
}

FSC_INLINE void fsc_store_u32(void *address, fsc_u32s value)
{
    fsc_store(address, (fsc_u8s)value);
}

/* Floats as they are stored in a frame, where every NaN has the same bits. */
FSC_INLINE fsc_u8s fsc_canonical(fsc_floats value)
{
    return (fsc_u8s)fsc_replace_nans(value, FSC_NAN_BITS);
}

FSC_INLINE fsc_u32s fsc_round_to_u16(fsc_floats value)
{
    return fsc_round(fsc_clamp(value, 0.0F, 65535.0F));
}

/* A key is a signed integer that sorts as its float does, with -0 below +0. This turns floats' bits
 * into keys, and keys back. Whole samples are their own keys. */
FSC_INLINE fsc_u8s fsc_flip_keys(fsc_u32s bits)
{
    return (fsc_u8s)(bits ^ (fsc_u32s)((fsc_i32s)bits >> 31) >> 1);
}

FSC_INLINE fsc_u8s fsc_min_keys(fsc_u8s first, fsc_u8s second, fsc_sample sample)
{
    if (sample == FSC_SAMPLE_F32) {
        return (fsc_u8s)fsc_min_i32((fsc_i32s)first, (fsc_i32s)second);
    }
    return sample == FSC_SAMPLE_U16 ? (fsc_u8s)fsc_min_u16((fsc_u16s)first, (fsc_u16s)second)
                                    : fsc_min_u8(first, second);
}

FSC_INLINE fsc_u8s fsc_max_keys(fsc_u8s first, fsc_u8s second, fsc_sample sample)
{
    if (sample == FSC_SAMPLE_F32) {
        return (fsc_u8s)fsc_max_i32((fsc_i32s)first, (fsc_i32s)second);
    }
    return sample == FSC_SAMPLE_U16 ? (fsc_u8s)fsc_max_u16((fsc_u16s)first, (fsc_u16s)second)
                                    : fsc_max_u8(first, second);
}

#endif
