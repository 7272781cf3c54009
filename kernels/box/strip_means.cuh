// The smallest boxes, on a strip: running sums go down a lane's columns, and shuffles bring the
// neighbours' to add along the row, all with two channels to a register.
#ifndef FSC_KERNELS_BOX_STRIP_MEANS_CUH
#define FSC_KERNELS_BOX_STRIP_MEANS_CUH

#include "kernels/box/column_sums.cuh"
#include "kernels/box/settings.h"
#include "kernels/common/strip.cuh"

constexpr int LARGEST_STRIP_RADIUS = 2;

struct SmallBox {
    Frames frames;
    Quotient quotient;
    bool premultiply;
    bool unpremultiply;
};

inline SmallBox small_box_of(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_box_settings>(job);
    const int side = 2 * settings.radius + 1;
    return {frames_of(job, settings.border), Quotient(side * side), settings.premultiply,
            settings.unpremultiply};
}

// Adds each column's neighbours to it, and half of the area so that the quotient is rounded.
template <int Radius>
FSC_DEVICE Quad add_along_row(const Quad &columns)
{
    constexpr uint32_t halves = (2 * Radius + 1) * (2 * Radius + 1) / 2 * 0x10001;
    uint32_t line[4 + 2 * Radius];
#pragma unroll
    for (int index = -Radius; index < 4 + Radius; index++) {
        const uint32_t own = columns.at[(index + 4) % 4];
        line[Radius + index] = index < 0 ? from_left(own) : index < 4 ? own : from_right(own);
    }
    Quad sums = {{halves}};
#pragma unroll
    for (int index = 0; index <= 2 * Radius; index++) {
        sums.at[0] += line[index];
    }
#pragma unroll
    for (int index = 1; index < 4; index++) {
        sums.at[index] = sums.at[index - 1] + line[index + 2 * Radius] - line[index - 1];
    }
    return sums;
}

// `Rows` rows of a lane's quad, from y. With three channels their alpha is 0.
template <int Radius, int Channels, int Rows>
FSC_DEVICE void find_strip_means(const SmallBox &box, int x, int y, Quad (&means)[Rows])
{
    Quad quads[Rows + 2 * Radius];
    load_quads<Rows + 2 * Radius>(box.frames.source, x, y - Radius, quads);
    ColumnSums rows[Rows + 2 * Radius];
    ColumnSums columns = {};
#pragma unroll
    for (int row = -2 * Radius; row < Rows; row++) {
        const int entering = row + 2 * Radius;
        rows[entering] = ColumnSums::of(quads[entering], Channels == 4 && box.premultiply);
        columns.add(rows[entering]);
        if (row < 0) {
            continue;
        }
        const ColumnSums windows = {add_along_row<Radius>(columns.red_blue),
                                    add_along_row<Radius>(columns.green_alpha)};
#pragma unroll
        for (int index = 0; index < 4; index++) {
            Quad levels = {};
#pragma unroll
            for (int channel = 0; channel < Channels; channel++) {
                levels.at[channel] = box.quotient(windows.channel(channel, index));
            }
            means[row].at[index] = pixel_of_means(levels, Channels == 4 && box.unpremultiply);
        }
        columns.add<MINUS>(rows[row]);
    }
}

#endif
