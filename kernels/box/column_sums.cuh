// Sums of a quad's channels, two 16-bit sums to a register: room for 257 pixels.
#ifndef FSC_KERNELS_BOX_COLUMN_SUMS_CUH
#define FSC_KERNELS_BOX_COLUMN_SUMS_CUH

#include "kernels/common/pixel.cuh"

struct ColumnSums {
    Quad red_blue;
    Quad green_alpha;

    // The sums of one row, with its colours weighted by alpha if asked.
    FSC_DEVICE static ColumnSums of(const Quad &pixels, bool weighted)
    {
        ColumnSums row;
        if (weighted) {
#pragma unroll
            for (int index = 0; index < 4; index++) {
                // Above each weighted colour is a zero byte, which fills out its 16 bits.
                const uint32_t pixel = pixels.at[index];
                row.red_blue.at[index] =
                    __byte_perm(premultiplied_word(pixel, 0), premultiplied_word(pixel, 2), 0x7632);
                row.green_alpha.at[index] =
                    __byte_perm(premultiplied_word(pixel, 1), pixel, 0x3732);
            }
            return row;
        }
#pragma unroll
        for (int index = 0; index < 4; index++) {
            row.red_blue.at[index] = pixels.at[index] & 0x00FF00FF;
            row.green_alpha.at[index] = __byte_perm(pixels.at[index], 0, 0x4341);
        }
        return row;
    }

    template <uint32_t Sign = PLUS>
    FSC_DEVICE void add(const ColumnSums &others)
    {
#pragma unroll
        for (int index = 0; index < 4; index++) {
            red_blue.at[index] += Sign * others.red_blue.at[index];
            green_alpha.at[index] += Sign * others.green_alpha.at[index];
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

// Four means as a pixel. Colours that were weighted by alpha are divided by it again, if asked.
FSC_DEVICE uint32_t pixel_of_means(Quad means, bool unweight)
{
    if (unweight) {
        const Unpremultiplier divided(means.at[3]);
        means = {{divided(means.at[0]), divided(means.at[1]), divided(means.at[2]), means.at[3]}};
    }
    return means.at[0] + (means.at[1] << 8) + (means.at[2] << 16) + (means.at[3] << 24);
}

#endif
