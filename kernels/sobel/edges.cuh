// Sobel's magnitudes, on a strip's rows in registers.
#ifndef FSC_KERNELS_SOBEL_EDGES_CUH
#define FSC_KERNELS_SOBEL_EDGES_CUH

#include "kernels/common/gradient.cuh"
#include "kernels/common/strip.cuh"
#include "kernels/sobel/settings.h"

struct SobelWork {
    Frames frames;
    float x_weight; // 1, or 0 for an axis that is left out
    float y_weight;
};

inline SobelWork sobel_work_of(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_sobel_settings>(job);
    return {frames_of(job, settings.border), settings.axis == FSC_AXIS_Y ? 0.0F : 1.0F,
            settings.axis == FSC_AXIS_X ? 0.0F : 1.0F};
}

// An integer's root is at least 1/2048 from a half wherever it is under 256, so the approximate
// root rounds to the same byte as the true one.
FSC_DEVICE uint32_t magnitude(const SobelWork &work, float2 gradient)
{
    const float squares =
        fmaf(gradient.x * work.x_weight, gradient.x, gradient.y * work.y_weight * gradient.y);
    return round_in_low_byte(fminf(approximate_root(squares), 255));
}

// Leaves each magnitude in the low byte of a word.
template <int Rows>
FSC_DEVICE void find_edges(const SobelWork &work, const Quad (&quads)[Rows + 2], int channel,
                           Quad (&edges)[Rows])
{
    Span spans[Rows + 2] = {span_of(quads[0], channel), span_of(quads[1], channel)};
#pragma unroll
    for (int row = 0; row < Rows; row++) {
        spans[row + 2] = span_of(quads[row + 2], channel);
#pragma unroll
        for (int index = 0; index < 4; index++) {
            edges[row].at[index] =
                magnitude(work, gradient_at(spans[row], spans[row + 1], spans[row + 2], index));
        }
    }
}

#endif
