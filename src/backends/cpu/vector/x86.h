/* Part of vector.h: vector/portable.h's operations for AVX2 and AVX-512. */
#ifndef FSC_BACKENDS_CPU_VECTOR_X86_H
#define FSC_BACKENDS_CPU_VECTOR_X86_H

#include <immintrin.h>

#if FSC_VECTOR_BYTES == 64
#define FSC_X86(name) _mm512_##name
typedef __m512i fsc_native;
#else
#define FSC_X86(name) _mm256_##name
typedef __m256i fsc_native;
#endif

#define FSC_X86_ON(name, first, second) FSC_X86(name)((fsc_native)(first), (fsc_native)(second))

/* x86 packs and unpacks within 16-byte blocks. These put such a result's groups of four bytes in
 * order, and take them out of it. */
#if FSC_VECTOR_BYTES == 64

FSC_INLINE fsc_native fsc_to_order(fsc_native value)
{
    const fsc_u32s from = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return _mm512_permutexvar_epi32((fsc_native)from, value);
}

FSC_INLINE fsc_native fsc_from_order(fsc_native value)
{
    return fsc_to_order(value);
}

FSC_INLINE fsc_native fsc_each_block(__m128i block)
{
    return _mm512_broadcast_i32x4(block);
}

FSC_INLINE fsc_u8s fsc_count_greater(fsc_u8s counts, fsc_i8s first, fsc_i8s second)
{
    const __mmask64 greater = FSC_X86_ON(cmpgt_epi8_mask, first, second);
    return (fsc_u8s)_mm512_mask_sub_epi8((fsc_native)counts, greater, (fsc_native)counts,
                                         _mm512_set1_epi8(-1));
}

FSC_INLINE fsc_u32s fsc_running_sum(fsc_u32s value)
{
    const fsc_native zero = _mm512_setzero_si512();
    value += (fsc_u32s)_mm512_alignr_epi32((fsc_native)value, zero, 15);
    value += (fsc_u32s)_mm512_alignr_epi32((fsc_native)value, zero, 14);
    value += (fsc_u32s)_mm512_alignr_epi32((fsc_native)value, zero, 12);
    return value + (fsc_u32s)_mm512_alignr_epi32((fsc_native)value, zero, 8);
}

FSC_INLINE fsc_u32s fsc_splat_last(fsc_u32s value)
{
    return (fsc_u32s)_mm512_permutexvar_epi32(_mm512_set1_epi32(15), (fsc_native)value);
}

FSC_INLINE fsc_u32s fsc_gather(const void *table, fsc_u32s indices)
{
    return (fsc_u32s)_mm512_i32gather_epi32((fsc_native)indices, table, 4);
}

/* The table is 128 pairs of bytes in four registers; an index's last bit picks from its pair. */
FSC_INLINE fsc_u16s fsc_look_up_words(const fsc_native table[4], fsc_u16s indices)
{
    const fsc_native pair = (fsc_native)(indices >> 1);
    const fsc_native pairs =
        _mm512_mask_blend_epi16(FSC_X86_ON(test_epi16_mask, indices, _mm512_set1_epi16(128)),
                                _mm512_permutex2var_epi16(table[0], pair, table[1]),
                                _mm512_permutex2var_epi16(table[2], pair, table[3]));
    return (fsc_u16s)FSC_X86_ON(srlv_epi16, pairs, indices << 3 & 8);
}

FSC_INLINE void fsc_look_up(const uint8_t table[256], uint8_t *bytes, int count)
{
    fsc_native quarters[4];
    memcpy(quarters, table, sizeof quarters);
    for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
        const fsc_u16s indices = fsc_load_u16(bytes + x);
        fsc_store_u16(bytes + x, (fsc_look_up_words(quarters, indices) & 255) |
                                     fsc_look_up_words(quarters, indices >> 8) << 8);
    }
}

FSC_INLINE uint64_t fsc_top_bits(fsc_u8s bytes)
{
    return _mm512_movepi8_mask((fsc_native)bytes);
}

FSC_INLINE fsc_u32s fsc_load_widened(const uint8_t *bytes)
{
    return (fsc_u32s)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
}

FSC_INLINE void fsc_stream(void *address, fsc_u8s value)
{
    _mm512_stream_si512(address, (fsc_native)value);
}

#else

FSC_INLINE fsc_native fsc_to_order(fsc_native value)
{
    return _mm256_permutevar8x32_epi32(value, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

FSC_INLINE fsc_native fsc_from_order(fsc_native value)
{
    return _mm256_permutevar8x32_epi32(value, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
}

FSC_INLINE fsc_native fsc_each_block(__m128i block)
{
    return _mm256_broadcastsi128_si256(block);
}

FSC_INLINE fsc_u8s fsc_count_greater(fsc_u8s counts, fsc_i8s first, fsc_i8s second)
{
    return counts - (fsc_u8s)FSC_X86_ON(cmpgt_epi8, first, second);
}

FSC_INLINE fsc_u32s fsc_running_sum(fsc_u32s value)
{
    value += (fsc_u32s)_mm256_slli_si256((fsc_native)value, 4);
    value += (fsc_u32s)_mm256_slli_si256((fsc_native)value, 8);
    const fsc_native totals = _mm256_shuffle_epi32((fsc_native)value, 0xFF);
    return value + (fsc_u32s)_mm256_permute2x128_si256(totals, totals, 0x08);
}

FSC_INLINE fsc_u32s fsc_splat_last(fsc_u32s value)
{
    return (fsc_u32s)_mm256_permutevar8x32_epi32((fsc_native)value, _mm256_set1_epi32(7));
}

FSC_INLINE __m128 fsc_gather_pair(const float *table, uint64_t indices)
{
    return _mm_blend_ps(_mm_broadcast_ss(table + (uint32_t)indices),
                        _mm_broadcast_ss(table + (indices >> 32)), 2);
}

FSC_INLINE __m128 fsc_gather_four(const float *table, __m128i indices)
{
    return _mm_movelh_ps(fsc_gather_pair(table, (uint64_t)_mm_cvtsi128_si64(indices)),
                         fsc_gather_pair(table, (uint64_t)_mm_extract_epi64(indices, 1)));
}

/* On most processors that stop at AVX2, the gather instruction is slower than eight loads. */
FSC_INLINE fsc_u32s fsc_gather(const void *table, fsc_u32s indices)
{
    return (fsc_u32s)_mm256_set_m128(
        fsc_gather_four(table, _mm256_extracti128_si256((fsc_native)indices, 1)),
        fsc_gather_four(table, _mm256_castsi256_si128((fsc_native)indices)));
}

/* A shuffle reads 16 entries, and gives 0 for a negative index. In each half of the table, the
 * index falls by 16 from one shuffle to the next, so the shuffles up to its own block answer;
 * they hold each block XOR the one before, and all but its own cancel. */
FSC_INLINE void fsc_look_up(const uint8_t table[256], uint8_t *bytes, int count)
{
    __m128i blocks[16];
    fsc_native changes[16];
    memcpy(blocks, table, sizeof blocks);
    for (int block = 0; block < 16; block++) {
        changes[block] = fsc_each_block(blocks[block]);
        if (block % 8 > 0) {
            changes[block] ^= fsc_each_block(blocks[block - 1]);
        }
    }
    for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
        const fsc_u8s indices = fsc_load(bytes + x);
        fsc_u8s rest = indices & 127;
        fsc_native low = _mm256_setzero_si256();
        fsc_native high = low;
        for (int block = 0; block < 8; block++, rest -= 16) {
            low ^= FSC_X86_ON(shuffle_epi8, changes[block], rest);
            high ^= FSC_X86_ON(shuffle_epi8, changes[block + 8], rest);
        }
        fsc_store(bytes + x, (fsc_u8s)_mm256_blendv_epi8(low, high, (fsc_native)indices));
    }
}

FSC_INLINE uint64_t fsc_top_bits(fsc_u8s bytes)
{
    return (uint32_t)_mm256_movemask_epi8((fsc_native)bytes);
}

FSC_INLINE fsc_u32s fsc_load_widened(const uint8_t *bytes)
{
    return (fsc_u32s)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
}

FSC_INLINE void fsc_stream(void *address, fsc_u8s value)
{
    _mm256_stream_si256(address, (fsc_native)value);
}

#endif

FSC_INLINE void fsc_finish_streaming(void)
{
    _mm_sfence();
}

FSC_INLINE fsc_u8s fsc_min_u8(fsc_u8s first, fsc_u8s second)
{
    return (fsc_u8s)FSC_X86_ON(min_epu8, first, second);
}

FSC_INLINE fsc_u8s fsc_max_u8(fsc_u8s first, fsc_u8s second)
{
    return (fsc_u8s)FSC_X86_ON(max_epu8, first, second);
}

FSC_INLINE fsc_u16s fsc_min_u16(fsc_u16s first, fsc_u16s second)
{
    return (fsc_u16s)FSC_X86_ON(min_epu16, first, second);
}

FSC_INLINE fsc_u16s fsc_absolute(fsc_i16s value)
{
    return (fsc_u16s)FSC_X86(abs_epi16)((fsc_native)value);
}

FSC_INLINE fsc_u16s fsc_multiply_high_u16(fsc_u16s first, fsc_u16s second)
{
    return (fsc_u16s)FSC_X86_ON(mulhi_epu16, first, second);
}

FSC_INLINE fsc_u32s fsc_multiply_high_u32(fsc_u32s value, uint32_t factor)
{
    const fsc_native factors = FSC_X86(set1_epi32)((int)factor);
    const fsc_native even = FSC_X86_ON(mul_epu32, value, factors);
    const fsc_native odd = FSC_X86(mul_epu32)(FSC_X86(srli_epi64)((fsc_native)value, 32), factors);
    return (fsc_u32s)(FSC_X86(srli_epi64)(even, 32) | (odd & ~0xFFFFFFFFLL));
}

FSC_INLINE fsc_u32s fsc_dot_pairs(fsc_u16s values, uint32_t weights)
{
    return (fsc_u32s)FSC_X86_ON(madd_epi16, values, FSC_X86(set1_epi32)((int)weights));
}

FSC_INLINE fsc_u32s fsc_sum_bytes(fsc_u8s bytes)
{
    return fsc_dot_pairs((fsc_u16s)FSC_X86_ON(maddubs_epi16, bytes, FSC_X86(set1_epi8)(1)),
                         0x10001);
}

FSC_INLINE fsc_floats fsc_square_root(fsc_floats value)
{
    return FSC_X86(sqrt_ps)(value);
}

FSC_INLINE fsc_floats fsc_multiply_add(fsc_floats first, fsc_floats second, fsc_floats sum)
{
    return FSC_X86(fmadd_ps)(first, second, sum);
}

FSC_INLINE fsc_floats fsc_clamp(fsc_floats value, float low, float high)
{
    return FSC_X86(min_ps)(FSC_X86(max_ps)(value, fsc_splat(low)), fsc_splat(high));
}

FSC_INLINE fsc_u8s fsc_narrow(const fsc_u32s parts[4])
{
    return (fsc_u8s)fsc_to_order(
        FSC_X86(packus_epi16)(FSC_X86_ON(packus_epi32, parts[0], parts[1]),
                              FSC_X86_ON(packus_epi32, parts[2], parts[3])));
}

FSC_INLINE void fsc_split_channels(const uint8_t *pixels, fsc_u8s channels[4])
{
    const fsc_native by_channel =
        fsc_each_block(_mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
    fsc_native parts[4];
    for (size_t part = 0; part < 4; part++) {
        parts[part] =
            FSC_X86_ON(shuffle_epi8, fsc_load(pixels + part * FSC_VECTOR_BYTES), by_channel);
    }
    const fsc_native red_green[2] = {FSC_X86(unpacklo_epi32)(parts[0], parts[1]),
                                     FSC_X86(unpacklo_epi32)(parts[2], parts[3])};
    const fsc_native blue_alpha[2] = {FSC_X86(unpackhi_epi32)(parts[0], parts[1]),
                                      FSC_X86(unpackhi_epi32)(parts[2], parts[3])};
    channels[0] = (fsc_u8s)fsc_to_order(FSC_X86(unpacklo_epi64)(red_green[0], red_green[1]));
    channels[1] = (fsc_u8s)fsc_to_order(FSC_X86(unpackhi_epi64)(red_green[0], red_green[1]));
    channels[2] = (fsc_u8s)fsc_to_order(FSC_X86(unpacklo_epi64)(blue_alpha[0], blue_alpha[1]));
    channels[3] = (fsc_u8s)fsc_to_order(FSC_X86(unpackhi_epi64)(blue_alpha[0], blue_alpha[1]));
}

FSC_INLINE void fsc_merge_channels(const fsc_u8s channels[4], fsc_u8s pixels[4])
{
    const fsc_native red = fsc_from_order((fsc_native)channels[0]);
    const fsc_native green = fsc_from_order((fsc_native)channels[1]);
    const fsc_native blue = fsc_from_order((fsc_native)channels[2]);
    const fsc_native alpha = fsc_from_order((fsc_native)channels[3]);
    const fsc_native red_green[2] = {FSC_X86(unpacklo_epi8)(red, green),
                                     FSC_X86(unpackhi_epi8)(red, green)};
    const fsc_native blue_alpha[2] = {FSC_X86(unpacklo_epi8)(blue, alpha),
                                      FSC_X86(unpackhi_epi8)(blue, alpha)};
    pixels[0] = (fsc_u8s)FSC_X86(unpacklo_epi16)(red_green[0], blue_alpha[0]);
    pixels[1] = (fsc_u8s)FSC_X86(unpackhi_epi16)(red_green[0], blue_alpha[0]);
    pixels[2] = (fsc_u8s)FSC_X86(unpacklo_epi16)(red_green[1], blue_alpha[1]);
    pixels[3] = (fsc_u8s)FSC_X86(unpackhi_epi16)(red_green[1], blue_alpha[1]);
}

FSC_INLINE void fsc_widen_bins(const fsc_small_bins *small, fsc_bins *bins)
{
    *bins = (fsc_bins)_mm256_cvtepu8_epi16((__m128i)*small);
}

FSC_INLINE int fsc_first_bin_over(const fsc_bins *bins, int limit)
{
    const __m256i over = _mm256_cmpgt_epi16((__m256i)*bins, _mm256_set1_epi16((short)limit));
    return __builtin_ctz((unsigned)_mm256_movemask_epi8(over)) / 2;
}

#endif
