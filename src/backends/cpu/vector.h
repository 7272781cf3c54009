/* Vectors of the level being compiled. C's operators work on them lane by lane, a comparison
 * gives -1 or 0, and a cast keeps the bits. vector/portable.h defines the other operations, and
 * vector/x86.h repeats them with intrinsics.
 *
 * Bytes are widened without shuffles, by phase: pixels 0, 2, 4... and 1, 3, 5... as 16 bits, or
 * pixels p, p + 4, p + 8... as 32 bits. Each phase of a row then takes as many bytes as the row
 * itself, so one offset serves them all. */
#ifndef FSC_BACKENDS_CPU_VECTOR_H
#define FSC_BACKENDS_CPU_VECTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(FSC_FOR_AVX512)
#define FSC_VECTOR_BYTES 64
#elif defined(FSC_FOR_AVX2)
#define FSC_VECTOR_BYTES 32
#else
#define FSC_VECTOR_BYTES 16
#endif

enum { FSC_LANES_16 = FSC_VECTOR_BYTES / 2, FSC_LANES_32 = FSC_VECTOR_BYTES / 4 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "phases assume little-endian lanes");

#define FSC_INLINE static inline __attribute__((always_inline))

typedef uint8_t fsc_u8s __attribute__((vector_size(FSC_VECTOR_BYTES)));
typedef int8_t fsc_i8s __attribute__((vector_size(FSC_VECTOR_BYTES)));
typedef uint16_t fsc_u16s __attribute__((vector_size(FSC_VECTOR_BYTES)));
typedef int16_t fsc_i16s __attribute__((vector_size(FSC_VECTOR_BYTES)));
typedef uint32_t fsc_u32s __attribute__((vector_size(FSC_VECTOR_BYTES)));
typedef int32_t fsc_i32s __attribute__((vector_size(FSC_VECTOR_BYTES)));
typedef float fsc_floats __attribute__((vector_size(FSC_VECTOR_BYTES)));

/* Sixteen counters, whatever the level. */
typedef uint8_t fsc_small_bins __attribute__((vector_size(16)));
typedef uint16_t fsc_bins __attribute__((vector_size(32)));

FSC_INLINE fsc_u8s fsc_load(const void *address)
{
    fsc_u8s value;
    memcpy(&value, address, sizeof value);
    return value;
}

FSC_INLINE void fsc_store(void *address, fsc_u8s value)
{
    memcpy(address, &value, sizeof value);
}

FSC_INLINE fsc_u16s fsc_load_u16(const void *address)
{
    return (fsc_u16s)fsc_load(address);
}

FSC_INLINE void fsc_store_u16(void *address, fsc_u16s value)
{
    fsc_store(address, (fsc_u8s)value);
}

FSC_INLINE fsc_floats fsc_splat(float value)
{
    return value - (fsc_floats){0};
}

#if FSC_VECTOR_BYTES > 16
#include "backends/cpu/vector/x86.h"
#else
#include "backends/cpu/vector/portable.h"
#endif

FSC_INLINE fsc_u16s fsc_even(fsc_u8s bytes)
{
    return (fsc_u16s)bytes & 255;
}

FSC_INLINE fsc_u16s fsc_odd(fsc_u8s bytes)
{
    return (fsc_u16s)bytes >> 8;
}

/* Every lane must be below 256. */
FSC_INLINE fsc_u8s fsc_join_two(fsc_u16s even, fsc_u16s odd)
{
    return (fsc_u8s)(even | odd << 8);
}

FSC_INLINE fsc_u32s fsc_phase(fsc_u8s bytes, int phase)
{
    return (fsc_u32s)bytes >> (8 * phase) & 255;
}

FSC_INLINE fsc_u8s fsc_join_four(const fsc_u32s phases[4])
{
    return (fsc_u8s)(phases[0] | phases[1] << 8 | phases[2] << 16 | phases[3] << 24);
}

/* Where `pixel` is in a row that is stored as 2 or 4 phases, `pitch` bytes apart. */
FSC_INLINE size_t fsc_phase_offset(int pixel, int phases, size_t pitch)
{
    const size_t phase = (size_t)(pixel & (phases - 1));
    return phase * pitch + ((size_t)pixel - phase);
}

FSC_INLINE fsc_u16s fsc_select(fsc_i16s mask, fsc_u16s if_set, fsc_u16s otherwise)
{
    return ((fsc_u16s)mask & if_set) | (~(fsc_u16s)mask & otherwise);
}

/* Lanes must be below 2^31. */
FSC_INLINE fsc_floats fsc_to_floats(fsc_u32s value)
{
    return __builtin_convertvector((fsc_i32s)value, fsc_floats);
}

/* rint of 0 to 65535: adding 2^23 leaves it in the low bits. */
FSC_INLINE fsc_u32s fsc_round(fsc_floats value)
{
    return (fsc_u32s)(value + 0x1p23F) & 0xFFFF;
}

/* As fsc_round_to_byte. */
FSC_INLINE fsc_u32s fsc_round_to_bytes(fsc_floats value)
{
    return fsc_round(fsc_clamp(value, 0.0F, 255.0F));
}

#endif
