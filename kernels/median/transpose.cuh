// Turns a warp's samples into bit planes.
#ifndef FSC_KERNELS_MEDIAN_TRANSPOSE_CUH
#define FSC_KERNELS_MEDIAN_TRANSPOSE_CUH

#include "kernels/common/pixel.cuh"

// Bit b of lane l becomes bit l of lane b: blocks of 16 bits change places, then of 8, and so on.
FSC_DEVICE uint32_t transpose_bits(uint32_t word)
{
#pragma unroll
    for (int size = LANES / 2; size > 0; size /= 2) {
        const uint32_t low_blocks = UINT32_MAX / ((1U << size) + 1);
        const bool upper = threadIdx.x & size;
        const uint32_t kept = upper ? ~low_blocks : low_blocks;
        const uint32_t other = __shfl_xor_sync(ALL_LANES, word, size);
        word = (word & kept) | (__funnelshift_r(other, other, upper ? size : 32 - size) & ~kept);
    }
    return word;
}

#endif
