// Sums of a quad's channels, two 16-bit sums to a register: room for 257 pixels.
#ifndef FSC_KERNELS_BOX_COLUMN_SUMS_CUH
#define FSC_KERNELS_BOX_COLUMN_SUMS_CUH

#include "kernels/common/pixel.cuh"

struct ColumnSums {
    Quad red_blue;
    Quad green_alpha;

    template <uint32_t Sign>
    FSC_DEVICE void add(const Quad &pixels)
    {
#pragma unroll
        for (int index = 0; index < 4; index++) {
            red_blue.at[index] += Sign * (pixels.at[index] & 0x00FF00FF);
            green_alpha.at[index] += Sign * __byte_perm(pixels.at[index], 0, 0x4341);
        }
    }

    FSC_DEVICE void add(const ColumnSums &others)
    {
#pragma unroll
        for (int index = 0; index < 4; index++) {
            red_blue.at[index] += others.red_blue.at[index];
            green_alpha.at[index] += others.green_alpha.at[index];
        }
    }

    // `total` plus one channel's sum, in a single instruction.
    FSC_DEVICE uint32_t added_to(uint32_t total, int channel, int index) const
    {
        const uint32_t pair = channel % 2 ? green_alpha.at[index] : red_blue.at[index];
        return __dp2a_lo(pair, channel < 2 ? 0x0001U : 0x0100U, total);
    }

    FSC_DEVICE uint32_t channel(int channel, int index) const
    {
        const uint32_t pair = channel % 2 ? green_alpha.at[index] : red_blue.at[index];
        return channel < 2 ? pair & 0xFFFF : pair >> 16;
    }
};

#endif
