/* Part of vector.h: each operation as a plain loop, for the compiler to turn into SSE2, NEON or
 * whatever the target has. */
#ifndef FSC_BACKENDS_CPU_VECTOR_PORTABLE_H
#define FSC_BACKENDS_CPU_VECTOR_PORTABLE_H

#include <math.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Left rolled, a loop reaches the vectoriser whole. */
#define FSC_EACH_LANE(count) _Pragma("GCC unroll 1") for (int lane = 0; lane < (count); lane++)

FSC_INLINE fsc_u8s fsc_min_u8(fsc_u8s first, fsc_u8s second)
{
    FSC_EACH_LANE (FSC_VECTOR_BYTES) {
        first[lane] = first[lane] < second[lane] ? first[lane] : second[lane];
    }
    return first;
}

FSC_INLINE fsc_u8s fsc_max_u8(fsc_u8s first, fsc_u8s second)
{
    FSC_EACH_LANE (FSC_VECTOR_BYTES) {
        first[lane] = first[lane] > second[lane] ? first[lane] : second[lane];
    }
    return first;
}

FSC_INLINE fsc_u16s fsc_min_u16(fsc_u16s first, fsc_u16s second)
{
    FSC_EACH_LANE (FSC_LANES_16) {
        first[lane] = first[lane] < second[lane] ? first[lane] : second[lane];
    }
    return first;
}

FSC_INLINE fsc_u16s fsc_absolute(fsc_i16s value)
{
    const fsc_i16s sign = value >> 15;
    return (fsc_u16s)((value ^ sign) - sign);
}

/* Adds 1 to `counts` where first > second. */
FSC_INLINE fsc_u8s fsc_count_greater(fsc_u8s counts, fsc_i8s first, fsc_i8s second)
{
    return counts - (fsc_u8s)(first > second);
}

FSC_INLINE fsc_u16s fsc_multiply_high_u16(fsc_u16s first, fsc_u16s second)
{
    FSC_EACH_LANE (FSC_LANES_16) {
        first[lane] = (uint16_t)((uint32_t)first[lane] * second[lane] >> 16);
    }
    return first;
}

FSC_INLINE fsc_u32s fsc_multiply_high_u32(fsc_u32s value, uint32_t factor)
{
    FSC_EACH_LANE (FSC_LANES_32) {
        value[lane] = (uint32_t)((uint64_t)value[lane] * factor >> 32);
    }
    return value;
}

/* In each 32-bit lane, the signed low halves' product plus the high halves'. */
FSC_INLINE fsc_u32s fsc_dot_pairs(fsc_u16s values, uint32_t weights)
{
#ifdef __SSE2__ /* which has no 32-bit multiply */
    return (fsc_u32s)_mm_madd_epi16((__m128i)values, _mm_set1_epi32((int)weights));
#else
    const fsc_i32s low = (fsc_i32s)((fsc_u32s)values << 16) >> 16;
    const fsc_i32s high = (fsc_i32s)values >> 16;
    return (fsc_u32s)(low * (int16_t)weights + high * (int16_t)(weights >> 16));
#endif
}

/* The sum of each lane's four bytes. */
FSC_INLINE fsc_u32s fsc_sum_bytes(fsc_u8s bytes)
{
    const fsc_u32s halves = (fsc_u32s)(((fsc_u16s)bytes & 255) + ((fsc_u16s)bytes >> 8));
    return (halves & 0xFFFF) + (halves >> 16);
}

/* Each lane plus all the lanes before it. */
FSC_INLINE fsc_u32s fsc_running_sum(fsc_u32s value)
{
    for (int lane = 1; lane < FSC_LANES_32; lane++) {
        value[lane] += value[lane - 1];
    }
    return value;
}

FSC_INLINE fsc_u32s fsc_splat_last(fsc_u32s value)
{
    return (fsc_u32s){0} + value[FSC_LANES_32 - 1];
}

FSC_INLINE fsc_floats fsc_square_root(fsc_floats value)
{
    FSC_EACH_LANE (FSC_LANES_32) {
        value[lane] = sqrtf(value[lane]);
    }
    return value;
}

FSC_INLINE fsc_floats fsc_multiply_add(fsc_floats first, fsc_floats second, fsc_floats sum)
{
    FSC_EACH_LANE (FSC_LANES_32) {
        sum[lane] = fmaf(first[lane], second[lane], sum[lane]);
    }
    return sum;
}

FSC_INLINE fsc_floats fsc_clamp(fsc_floats value, float low, float high)
{
    FSC_EACH_LANE (FSC_LANES_32) {
        const float raised = value[lane] > low ? value[lane] : low;
        value[lane] = raised < high ? raised : high;
    }
    return value;
}

/* From a table of 32-bit entries. */
FSC_INLINE fsc_u32s fsc_gather(const void *table, fsc_u32s indices)
{
    for (int lane = 0; lane < FSC_LANES_32; lane++) {
        uint32_t entry;
        memcpy(&entry, (const uint8_t *)table + sizeof entry * indices[lane], sizeof entry);
        indices[lane] = entry;
    }
    return indices;
}

/* Replaces each byte by its entry. `count` is rounded up to whole vectors. */
FSC_INLINE void fsc_look_up(const uint8_t table[256], uint8_t *bytes, int count)
{
    for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
        for (int lane = 0; lane < FSC_VECTOR_BYTES; lane++) {
            bytes[x + lane] = table[bytes[x + lane]];
        }
    }
}

/* Bit N is the top bit of byte N. */
FSC_INLINE uint64_t fsc_top_bits(fsc_u8s bytes)
{
    uint64_t words[FSC_VECTOR_BYTES / 8];
    uint64_t bits = 0;
    memcpy(words, &bytes, sizeof words);
    for (int word = 0; word < FSC_VECTOR_BYTES / 8; word++) {
        bits |= ((words[word] & 0x8080808080808080U) * 0x0002040810204081U >> 56) << (8 * word);
    }
    return bits;
}

/* FSC_LANES_32 neighbouring bytes, in order. */
FSC_INLINE fsc_u32s fsc_load_widened(const uint8_t *bytes)
{
    fsc_u32s result = {0};
    for (int lane = 0; lane < FSC_LANES_32; lane++) {
        result[lane] = bytes[lane];
    }
    return result;
}

/* Four vectors of values below 256, as bytes in order. */
FSC_INLINE fsc_u8s fsc_narrow(const fsc_u32s parts[4])
{
    uint32_t values[FSC_VECTOR_BYTES];
    fsc_u8s result = {0};
    memcpy(values, parts, sizeof values);
    FSC_EACH_LANE (FSC_VECTOR_BYTES) {
        result[lane] = (uint8_t)values[lane];
    }
    return result;
}

/* FSC_VECTOR_BYTES pixels, from RGBA to a vector for each channel, and back. */
FSC_INLINE void fsc_split_channels(const uint8_t *pixels, fsc_u8s channels[4])
{
    fsc_u8s split[4];
    FSC_EACH_LANE (FSC_VECTOR_BYTES) {
        for (int channel = 0; channel < 4; channel++) {
            split[channel][lane] = pixels[4 * lane + channel];
        }
    }
    memcpy(channels, split, sizeof split);
}

FSC_INLINE void fsc_merge_channels(const fsc_u8s channels[4], fsc_u8s pixels[4])
{
    uint8_t merged[4 * FSC_VECTOR_BYTES];
    FSC_EACH_LANE (FSC_VECTOR_BYTES) {
        for (int channel = 0; channel < 4; channel++) {
            merged[4 * lane + channel] = channels[channel][lane];
        }
    }
    memcpy(pixels, merged, sizeof merged);
}

/* A store that need not pass through the cache, to a multiple of the vector's size. Other
 * threads may see it only after fsc_finish_streaming. */
FSC_INLINE void fsc_stream(void *address, fsc_u8s value)
{
    fsc_store(address, value);
}

FSC_INLINE void fsc_finish_streaming(void)
{
}

FSC_INLINE void fsc_widen_bins(const fsc_small_bins *small, fsc_bins *bins)
{
    *bins = __builtin_convertvector(*small, fsc_bins);
}

/* The first bin that is over `limit`. There must be one, and all must be below 2^15. */
FSC_INLINE int fsc_first_bin_over(const fsc_bins *bins, int limit)
{
    int first = 0;
    FSC_EACH_LANE (16) {
        first += (*bins)[lane] <= limit;
    }
    return first;
}

#endif
