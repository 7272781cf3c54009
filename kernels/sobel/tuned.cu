// Sobel, as a strip: all of a lane's rows are loaded before any is used, and the twenty or so
// instructions that a pixel takes hide behind the memory traffic.
#include "kernels/common/gradient.cuh"
#include "kernels/common/strip.cuh"
#include "kernels/sobel/settings.h"

namespace
{

constexpr int ROWS = 4;

struct SobelWork {
    Frames frames;
    float x_weight; // 1, or 0 for an axis that is left out
    float y_weight;
};

// An integer's root is at least 1/2048 from a half wherever it is under 256, so the approximate
// root rounds to the same byte as the true one.
FSC_DEVICE uint32_t magnitude(const SobelWork &work, float2 gradient)
{
    const float squares =
        fmaf(gradient.x * work.x_weight, gradient.x, gradient.y * work.y_weight * gradient.y);
    return round_in_low_byte(fminf(approximate_root(squares), 255));
}

// Leaves each magnitude in the low byte of a word.
FSC_DEVICE void find_edges(const SobelWork &work, const Quad (&quads)[ROWS + 2], int channel,
                           Quad (&edges)[ROWS])
{
    Span spans[ROWS + 2] = {span_of(quads[0], channel), span_of(quads[1], channel)};
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        spans[row + 2] = span_of(quads[row + 2], channel);
#pragma unroll
        for (int index = 0; index < 4; index++) {
            edges[row].at[index] =
                magnitude(work, gradient_at(spans[row], spans[row + 1], spans[row + 2], index));
        }
    }
}

// A channel of the frame, or its LUMA. Red does for a frame that is grey.
template <int Channel>
__global__ __launch_bounds__(STRIP_THREADS) void grey_sobel(const SobelWork work)
{
    const Strip strip(ROWS, 1);
    Quad quads[ROWS + 2];
    load_quads<ROWS + 2>(work.frames.source, strip.x, strip.y - 1, quads);
    Quad edges[ROWS];
    find_edges(work, quads, Channel, edges);
    if (strip.stores) {
        store_levels<ROWS>(work.frames, strip.x, strip.y, edges);
    }
}

__global__ __launch_bounds__(STRIP_THREADS) void colour_sobel(const SobelWork work)
{
    const Strip strip(ROWS, 1);
    Quad quads[ROWS + 2];
    load_quads<ROWS + 2>(work.frames.source, strip.x, strip.y - 1, quads);
    Quad edges[3][ROWS];
#pragma unroll
    for (int channel = 0; channel < 3; channel++) {
        find_edges(work, quads, channel, edges[channel]);
    }
#pragma unroll
    for (int index = 0; index < 4 * ROWS; index++) {
        const auto level = [&](int channel) { return edges[channel][index / 4].at[index % 4]; };
        edges[0][index / 4].at[index % 4] = join_colour(level(0), level(1), level(2));
    }
    if (strip.stores) {
        store_quads<Alpha::Kept, ROWS, 1, 0>(work.frames, strip.x, strip.y, edges[0]);
    }
}

int launch_sobel(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_sobel_settings>(job);
    const SobelWork work = {frames_of(job, settings.border),
                            settings.axis == FSC_AXIS_Y ? 0.0F : 1.0F,
                            settings.axis == FSC_AXIS_X ? 0.0F : 1.0F};
    const auto kernel = job->job.grey          ? grey_sobel<0>
                        : settings.per_channel ? colour_sobel
                                               : grey_sobel<LUMA>;
    return launch_strips(kernel, job, ROWS, 1, work);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_sobel_cuda = {launch_sobel, nullptr};
