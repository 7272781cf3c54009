// Sobel, as a strip: all of a lane's rows are loaded before any is used, and the twenty or so
// instructions that a pixel takes hide behind the memory traffic.
#include "gradient.cuh"
#include "strip.cuh"

namespace
{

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

template <bool PerChannel, int ROWS>
__global__ __launch_bounds__(STRIP_THREADS) void sobel(const SobelWork work)
{
    constexpr int channels = PerChannel ? 3 : 1;
    const Strip strip(ROWS, 1);
    Quad quads[ROWS + 2];
    load_quads<ROWS + 2>(work.frames.source, strip.x, strip.y - 1, quads);
    Span spans[ROWS + 2][channels];
#pragma unroll
    for (int row = 0; row < ROWS + 2; row++) {
        Quad edges[channels];
#pragma unroll
        for (int channel = 0; channel < channels; channel++) {
            spans[row][channel] = span_of(quads[row], PerChannel ? channel : LUMA);
#pragma unroll
            for (int index = 0; row >= 2 && index < 4; index++) {
                edges[channel].at[index] =
                    magnitude(work, gradient_at(spans[row - 2][channel], spans[row - 1][channel],
                                                spans[row][channel], index));
            }
        }
        if (row < 2 || !strip.stores) {
            continue;
        }
        if constexpr (PerChannel) {
#pragma unroll
            for (int index = 0; index < 4; index++) {
                edges[0].at[index] =
                    join_colour(edges[0].at[index], edges[1].at[index], edges[2].at[index]);
            }
            store_quad(work.frames, strip.x, strip.y + row - 2, edges[0]);
        } else {
            store_levels(work.frames, strip.x, strip.y + row - 2, edges[0]);
        }
    }
}

int launch_sobel(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_sobel_settings>(job);
    const SobelWork work = {frames_of(job, settings.border),
                            settings.axis == FSC_AXIS_Y ? 0.0F : 1.0F,
                            settings.axis == FSC_AXIS_X ? 0.0F : 1.0F};
    const bool per_channel = settings.per_channel && !job->job.grey;
    if (tune("SOBEL_ROWS", 8) == 4) return launch_strips(sobel<false, 4>, job, 4, 1, work); // TUNE
    return launch_strips(per_channel ? sobel<true, 8> : sobel<false, 8>, job, 8, 1, work);
}

} // namespace

extern "C" const fsc_kernel fsc_sobel_kernel = {launch_sobel, nullptr};
