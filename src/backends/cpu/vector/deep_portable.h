/* Part of vector_deep.h: each operation as a plain loop. */
#ifndef FSC_BACKENDS_CPU_VECTOR_DEEP_PORTABLE_H
#define FSC_BACKENDS_CPU_VECTOR_DEEP_PORTABLE_H

FSC_INLINE fsc_u16s fsc_max_u16(fsc_u16s first, fsc_u16s second)
{
    return fsc_select(first > second, first, second);
}

FSC_INLINE fsc_i32s fsc_min_i32(fsc_i32s first, fsc_i32s second)
{
    return second ^ ((first ^ second) & (first < second));
}

FSC_INLINE fsc_i32s fsc_max_i32(fsc_i32s first, fsc_i32s second)
{
    return first ^ ((first ^ second) & (first < second));
}

/* The floats' bits, with `bits` in place of each NaN's. */
FSC_INLINE fsc_u32s fsc_replace_nans(fsc_floats value, uint32_t bits)
{
    const fsc_u32s is_nan = (fsc_u32s)(((fsc_i32s)value & 0x7FFFFFFF) > 0x7F800000);
    return (is_nan & bits) | (~is_nan & (fsc_u32s)value);
}

/* FSC_LANES_32 neighbouring 16-bit samples, in order. */
FSC_INLINE fsc_u32s fsc_load_widened_u16(const void *samples)
{
    uint16_t __attribute__((vector_size(FSC_VECTOR_BYTES / 2))) narrow;
    memcpy(&narrow, samples, sizeof narrow);
    return __builtin_convertvector(narrow, fsc_u32s);
}

/* Two vectors of values below 65536, in order. */
FSC_INLINE fsc_u16s fsc_narrow_to_u16(fsc_u32s first, fsc_u32s second)
{
    fsc_u16s result = {0};
    for (int lane = 0; lane < FSC_LANES_32; lane++) {
        result[lane] = (uint16_t)first[lane];
        result[FSC_LANES_32 + lane] = (uint16_t)second[lane];
    }
    return result;
}

/* From four vectors in order to their four phases, and back. With four lanes, both transpose. */
FSC_INLINE void fsc_split_phases(const fsc_floats ordered[4], fsc_floats phases[4])
{
    for (int phase = 0; phase < 4; phase++) {
        phases[phase] = (fsc_floats){ordered[0][phase], ordered[1][phase], ordered[2][phase],
                                     ordered[3][phase]};
    }
}

FSC_INLINE void fsc_merge_phases(const fsc_floats phases[4], fsc_floats ordered[4])
{
    fsc_split_phases(phases, ordered);
}

#endif
