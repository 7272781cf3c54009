/* Operations on blocks of 16 bytes, for code that moves pixels. A vector is one or more of them. */
#ifndef FSC_BACKENDS_CPU_VECTOR_BLOCKS_H
#define FSC_BACKENDS_CPU_VECTOR_BLOCKS_H

#include "backends/cpu/vector.h"

enum { FSC_BLOCK_BYTES = 16, FSC_BLOCKS = FSC_VECTOR_BYTES / FSC_BLOCK_BYTES, FSC_PICK_ZERO = 128 };

typedef uint8_t fsc_block __attribute__((vector_size(FSC_BLOCK_BYTES)));
typedef float fsc_four_floats __attribute__((vector_size(FSC_BLOCK_BYTES)));

FSC_INLINE fsc_block fsc_load_block(const void *address)
{
    fsc_block value;
    memcpy(&value, address, sizeof value);
    return value;
}

FSC_INLINE void fsc_store_block(void *address, fsc_block value)
{
    memcpy(address, &value, sizeof value);
}

/* Each block from its own offset. */
FSC_INLINE fsc_u8s fsc_load_blocks(const uint8_t *bytes, const int offsets[FSC_BLOCKS])
{
#if FSC_VECTOR_BYTES == 16
    return fsc_load(bytes + offsets[0]);
#else
    const __m256i low = _mm256_set_m128i((__m128i)fsc_load_block(bytes + offsets[1]),
                                         (__m128i)fsc_load_block(bytes + offsets[0]));
#if FSC_VECTOR_BYTES == 32
    return (fsc_u8s)low;
#else
    const __m256i high = _mm256_set_m128i((__m128i)fsc_load_block(bytes + offsets[3]),
                                          (__m128i)fsc_load_block(bytes + offsets[2]));
    return (fsc_u8s)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
#endif
#endif
}

/* Each byte of `picks` names one of its own block, or is FSC_PICK_ZERO. */
FSC_INLINE fsc_u8s fsc_pick_bytes(fsc_u8s bytes, fsc_u8s picks)
{
#if FSC_VECTOR_BYTES > 16
    return (fsc_u8s)FSC_X86_ON(shuffle_epi8, bytes, picks);
#else
    const fsc_u8s kept = (fsc_u8s)(picks != FSC_PICK_ZERO);
    FSC_EACH_LANE (FSC_VECTOR_BYTES) {
        picks[lane] = bytes[picks[lane] % FSC_BLOCK_BYTES];
    }
    return picks & kept;
#endif
}

/* One of each block's four floats, throughout that block. */
FSC_INLINE fsc_floats fsc_spread_in_blocks(fsc_floats values, int which)
{
#if FSC_VECTOR_BYTES > 16
    return FSC_X86(permutevar_ps)(values, FSC_X86(set1_epi32)(which));
#else
    return fsc_splat(values[which]);
#endif
}

/* As fsc_dot_pairs, with weights for each lane. All numbers are below 2^15. */
FSC_INLINE fsc_u32s fsc_dot_each_pair(fsc_u16s values, fsc_u16s weights)
{
#if FSC_VECTOR_BYTES > 16
    return (fsc_u32s)FSC_X86_ON(madd_epi16, values, weights);
#elif defined(__SSE2__)
    return (fsc_u32s)_mm_madd_epi16((__m128i)values, (__m128i)weights);
#else
    return ((fsc_u32s)values & 0xFFFF) * ((fsc_u32s)weights & 0xFFFF) +
           ((fsc_u32s)values >> 16) * ((fsc_u32s)weights >> 16);
#endif
}

/* Two vectors of values below 256, as bytes in order. */
FSC_INLINE fsc_u8s fsc_narrow_to_bytes(fsc_u16s first, fsc_u16s second)
{
#if FSC_VECTOR_BYTES == 64
    const fsc_native from = {0, 2, 4, 6, 1, 3, 5, 7};
    return (fsc_u8s)_mm512_permutexvar_epi64(from, FSC_X86_ON(packus_epi16, first, second));
#elif FSC_VECTOR_BYTES == 32
    return (fsc_u8s)_mm256_permute4x64_epi64(FSC_X86_ON(packus_epi16, first, second), 0xD8);
#else
    const fsc_u16s both[2] = {first, second};
    uint16_t values[FSC_VECTOR_BYTES];
    fsc_u8s result = {0};
    memcpy(values, both, sizeof values);
    FSC_EACH_LANE (FSC_VECTOR_BYTES) {
        result[lane] = (uint8_t)values[lane];
    }
    return result;
#endif
}

FSC_INLINE fsc_four_floats fsc_multiply_add_four(fsc_four_floats values, float weight,
                                                 fsc_four_floats sum)
{
#if FSC_VECTOR_BYTES > 16
    return _mm_fmadd_ps(values, _mm_set1_ps(weight), sum);
#else
    return fsc_multiply_add(values, fsc_splat(weight), sum);
#endif
}

/* Takes items of `size` bytes from each block in turn. `size` is a constant: 1, 2, 4 or 8. */
FSC_INLINE void fsc_interleave(fsc_block first, fsc_block second, int size, fsc_block both[2])
{
#ifdef __SSE2__
    const __m128i one = (__m128i)first;
    const __m128i two = (__m128i)second;
    both[0] = (fsc_block)(size == 1   ? _mm_unpacklo_epi8(one, two)
                          : size == 2 ? _mm_unpacklo_epi16(one, two)
                          : size == 4 ? _mm_unpacklo_epi32(one, two)
                                      : _mm_unpacklo_epi64(one, two));
    both[1] = (fsc_block)(size == 1   ? _mm_unpackhi_epi8(one, two)
                          : size == 2 ? _mm_unpackhi_epi16(one, two)
                          : size == 4 ? _mm_unpackhi_epi32(one, two)
                                      : _mm_unpackhi_epi64(one, two));
#else
    for (int at = 0; at < FSC_BLOCK_BYTES; at += size) {
        memcpy((uint8_t *)both + 2 * at, (uint8_t *)&first + at, (size_t)size);
        memcpy((uint8_t *)both + 2 * at + size, (uint8_t *)&second + at, (size_t)size);
    }
#endif
}

/* Transposes a square of items of `size` bytes, with a block for each row. Interleaving its two
 * halves turns the bits of each item's index round by one, so enough rounds swap row and column. */
FSC_INLINE void fsc_transpose_square(fsc_block *rows, int size)
{
    const int side = FSC_BLOCK_BYTES / size;
#pragma GCC unroll 4
    for (int round = 1; round < side; round *= 2) {
        fsc_block next[FSC_BLOCK_BYTES];
#pragma GCC unroll 8
        for (int row = 0; row < side / 2; row++) {
            fsc_interleave(rows[row], rows[row + side / 2], size, next + 2 * row);
        }
#pragma GCC unroll 16
        for (int row = 0; row < side; row++) {
            rows[row] = next[row];
        }
    }
}

#endif
