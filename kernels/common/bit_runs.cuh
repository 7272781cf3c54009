// Masks of one bit a pixel. A word holds 32 pixels of a row, from its low bit, and a run is set
// bits side by side within a word.
#ifndef FSC_KERNELS_COMMON_BIT_RUNS_CUH
#define FSC_KERNELS_COMMON_BIT_RUNS_CUH

#include "kernels/common/pixel.cuh"

constexpr int WORD_BITS = 32;

FSC_DEVICE uint32_t run_starts(uint32_t bits)
{
    return bits & ~(bits << 1);
}

// Adding a seed to its run carries through to the run's end.
FSC_DEVICE uint32_t fill_upwards(uint32_t seeds, uint32_t runs)
{
    return (((runs + seeds) ^ runs) & runs) | seeds;
}

FSC_DEVICE uint32_t first_run(uint32_t bits)
{
    return fill_upwards(bits & -bits, bits);
}

// How many runs start at or before a bit.
FSC_DEVICE uint32_t runs_through(uint32_t bits, int bit)
{
    return __popc(run_starts(bits) << (WORD_BITS - 1 - bit));
}

#endif
