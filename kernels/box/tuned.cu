// Box, by whichever of three kernels is quickest at the radius.
//
// The smallest boxes are strips: running sums go down a lane's columns, and shuffles bring the
// neighbours' to add along the row, all with two channels to a register.
#include "kernels/box/column_sums.cuh"
#include "kernels/box/running_box.h"
#include "kernels/box/settings.h"
#include "kernels/common/separable.h"
#include "kernels/common/strip.cuh"

namespace
{

constexpr int ROWS = 4;
constexpr int LARGEST_STRIP_RADIUS = 2;
constexpr int LARGEST_SEPARABLE_RADIUS = 32;

struct SmallBoxWork {
    Frames frames;
    Quotient quotient;
};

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

template <int Radius>
__global__ __launch_bounds__(STRIP_THREADS) void small_box(const SmallBoxWork work)
{
    const Strip strip(ROWS, Radius);
    Quad quads[ROWS + 2 * Radius];
    load_quads<ROWS + 2 * Radius>(work.frames.source, strip.x, strip.y - Radius, quads);
    ColumnSums columns = {};
    Quad means[ROWS];
#pragma unroll
    for (int row = -2 * Radius; row < ROWS; row++) {
        columns.add<PLUS>(quads[row + 2 * Radius]);
        if (row < 0) {
            continue;
        }
        const ColumnSums windows = {add_along_row<Radius>(columns.red_blue),
                                    add_along_row<Radius>(columns.green_alpha)};
#pragma unroll
        for (int index = 0; index < 4; index++) {
            const auto mean = [&](int channel) {
                return work.quotient(windows.channel(channel, index));
            };
            means[row].at[index] = mean(0) + (mean(1) << 8) + (mean(2) << 16);
        }
        columns.add<MINUS>(quads[row]);
    }
    if (strip.stores) {
        store_quads<Alpha::Kept, ROWS, 1, 0>(work.frames, strip.x, strip.y, means);
    }
}

size_t box_workspace(const fsc_job *job)
{
    const int radius = static_cast<const fsc_box_settings *>(job->settings)->radius;
    return radius > LARGEST_SEPARABLE_RADIUS
               ? running_box_workspace(radius, job->source.width, job->source.height)
               : 0;
}

int launch_box(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_box_settings>(job);
    const int radius = settings.radius;
    if (radius > LARGEST_SEPARABLE_RADIUS) {
        return launch_running_box(job);
    }
    if (radius <= LARGEST_STRIP_RADIUS && job->job.opaque) {
        const SmallBoxWork work = {frames_of(job, settings.border),
                                   Quotient((2 * radius + 1) * (2 * radius + 1))};
        return launch_strips(radius == 1 ? small_box<1> : small_box<2>, job, ROWS, radius, work);
    }
    Separable filter = {};
    filter.radius = radius;
    filter.border = settings.border;
    filter.premultiply = settings.premultiply;
    filter.unpremultiply = settings.unpremultiply;
    return launch_separable(job, filter);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_box_cuda = {launch_box, box_workspace};
