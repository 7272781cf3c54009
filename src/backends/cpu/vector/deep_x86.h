/* Part of vector_deep.h: vector/deep_portable.h's operations for AVX2 and AVX-512. */
#ifndef FSC_BACKENDS_CPU_VECTOR_DEEP_X86_H
#define FSC_BACKENDS_CPU_VECTOR_DEEP_X86_H

#if FSC_VECTOR_BYTES == 64

FSC_INLINE fsc_u32s fsc_replace_nans(fsc_floats value, uint32_t bits)
{
    return (fsc_u32s)_mm512_mask_mov_epi32((fsc_native)value,
                                           _mm512_cmp_ps_mask(value, value, _CMP_UNORD_Q),
                                           _mm512_set1_epi32((int)bits));
}

FSC_INLINE fsc_u32s fsc_load_widened_u16(const void *samples)
{
    return (fsc_u32s)_mm512_cvtepu16_epi32(_mm256_loadu_si256(samples));
}

FSC_INLINE fsc_u16s fsc_narrow_to_u16(fsc_u32s first, fsc_u32s second)
{
    const fsc_native from = {0, 2, 4, 6, 1, 3, 5, 7};
    return (fsc_u16s)_mm512_permutexvar_epi64(from, FSC_X86_ON(packus_epi32, first, second));
}

#else

FSC_INLINE fsc_u32s fsc_replace_nans(fsc_floats value, uint32_t bits)
{
    return (fsc_u32s)_mm256_blendv_ps(value, (fsc_floats)_mm256_set1_epi32((int)bits),
                                      _mm256_cmp_ps(value, value, _CMP_UNORD_Q));
}

FSC_INLINE fsc_u32s fsc_load_widened_u16(const void *samples)
{
    return (fsc_u32s)_mm256_cvtepu16_epi32(_mm_loadu_si128(samples));
}

FSC_INLINE fsc_u16s fsc_narrow_to_u16(fsc_u32s first, fsc_u32s second)
{
    return (fsc_u16s)_mm256_permute4x64_epi64(FSC_X86_ON(packus_epi32, first, second), 0xD8);
}

#endif

FSC_INLINE fsc_u16s fsc_max_u16(fsc_u16s first, fsc_u16s second)
{
    return (fsc_u16s)FSC_X86_ON(max_epu16, first, second);
}

FSC_INLINE fsc_i32s fsc_min_i32(fsc_i32s first, fsc_i32s second)
{
    return (fsc_i32s)FSC_X86_ON(min_epi32, first, second);
}

FSC_INLINE fsc_i32s fsc_max_i32(fsc_i32s first, fsc_i32s second)
{
    return (fsc_i32s)FSC_X86_ON(max_epi32, first, second);
}

/* Transposes each 4x4 square that the vectors' 16-byte blocks make. */
FSC_INLINE void fsc_transpose_blocks(const fsc_floats from[4], fsc_floats to[4])
{
    const fsc_native low[2] = {FSC_X86_ON(unpacklo_epi32, from[0], from[1]),
                               FSC_X86_ON(unpacklo_epi32, from[2], from[3])};
    const fsc_native high[2] = {FSC_X86_ON(unpackhi_epi32, from[0], from[1]),
                                FSC_X86_ON(unpackhi_epi32, from[2], from[3])};
    to[0] = (fsc_floats)FSC_X86(unpacklo_epi64)(low[0], low[1]);
    to[1] = (fsc_floats)FSC_X86(unpackhi_epi64)(low[0], low[1]);
    to[2] = (fsc_floats)FSC_X86(unpacklo_epi64)(high[0], high[1]);
    to[3] = (fsc_floats)FSC_X86(unpackhi_epi64)(high[0], high[1]);
}

FSC_INLINE void fsc_split_phases(const fsc_floats ordered[4], fsc_floats phases[4])
{
    fsc_transpose_blocks(ordered, phases);
    for (int phase = 0; phase < 4; phase++) {
        phases[phase] = (fsc_floats)fsc_to_order((fsc_native)phases[phase]);
    }
}

FSC_INLINE void fsc_merge_phases(const fsc_floats phases[4], fsc_floats ordered[4])
{
    fsc_floats blocks[4];
    for (int phase = 0; phase < 4; phase++) {
        blocks[phase] = (fsc_floats)fsc_from_order((fsc_native)phases[phase]);
    }
    fsc_transpose_blocks(blocks, ordered);
}

#endif
