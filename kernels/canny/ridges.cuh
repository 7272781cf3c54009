// Canny's ridges over a strip, in floats, which hold every gradient and magnitude exactly.
#ifndef FSC_KERNELS_CANNY_RIDGES_CUH
#define FSC_KERNELS_CANNY_RIDGES_CUH

#include "kernels/canny/settings.h"
#include "kernels/common/frames.cuh"
#include "kernels/common/gradient.cuh"

constexpr int RIDGE_HALO = 2;

struct Thresholds {
    float low;
    float high;
};

// What a pixel's magnitude must exceed to be a ridge across its gradient. Magnitudes are whole, so
// "at least m" is "over m - 1"; and a fused multiply-add gets the sign of its exact result.
FSC_DEVICE float ridge_floor(float2 gradient, const Span &above, const Span &level,
                             const Span &below, int index)
{
    constexpr float tan_22 = static_cast<float>(FSC_CANNY_TAN_22) / (1 << FSC_CANNY_SHIFT);
    const bool horizontal = fmaf(fabsf(gradient.x), tan_22, -fabsf(gradient.y)) > 0;
    const bool vertical = fmaf(fabsf(gradient.x), tan_22 + 2, -fabsf(gradient.y)) < 0;
    const bool rising = gradient.x * gradient.y < 0;
    float first = rising ? above.at[index + 2] : above.at[index];
    float second = rising ? below.at[index] : below.at[index + 2];
    first = horizontal ? level.at[index] : vertical ? above.at[index + 1] : first;
    second = horizontal ? level.at[index + 2] - 1 : vertical ? below.at[index + 1] - 1 : second;
    return fmaxf(first, second);
}

template <bool L2>
FSC_DEVICE float magnitude(float2 gradient)
{
    return L2 ? fmaf(gradient.x, gradient.x, gradient.y * gradient.y)
              : fabsf(gradient.x) + fabsf(gradient.y);
}

// Shifts in a bit that says whether `value` is over `limit`: the sign of their difference.
FSC_DEVICE uint32_t push_is_over(uint32_t bits, float value, float limit)
{
    return __funnelshift_r(__float_as_uint(limit - value), bits, 31);
}

// Writes a byte, `Pitch` apart, for the quad at x in each row from y. Its low four bits mark the
// candidates, which are the ridges over `low`, and its high four the pixels over `high`.
template <bool L2, int Rows, int Pitch>
FSC_DEVICE void classify(const Source &source, Thresholds thresholds, int x, int y,
                         uint8_t *classes)
{
    Quad quads[Rows + 2 * RIDGE_HALO];
    load_quads<Rows + 2 * RIDGE_HALO>(source, x, y - RIDGE_HALO, quads);
    float inside[4]; // magnitudes beyond the frame are 0
#pragma unroll
    for (int index = 0; index < 4; index++) {
        inside[index] = x + index >= 0 && x + index < source.width ? 1.0F : 0.0F;
    }
    Span lumas[Rows + 2 * RIDGE_HALO] = {span_of(quads[0], LUMA), span_of(quads[1], LUMA)};
    Span magnitudes[Rows + 2];
    float2 gradients[Rows + 2][4];
#pragma unroll
    for (int row = 0; row < Rows + 2; row++) {
        lumas[row + 2] = span_of(quads[row + 2], LUMA);
        const float row_inside = y + row > 0 && y + row <= source.height ? 1.0F : 0.0F;
#pragma unroll
        for (int index = 0; index < 4; index++) {
            gradients[row][index] = gradient_at(lumas[row], lumas[row + 1], lumas[row + 2], index);
            magnitudes[row].at[index + 1] =
                magnitude<L2>(gradients[row][index]) * inside[index] * row_inside;
        }
        magnitudes[row].fetch_neighbours();
        if (row < 2) {
            continue;
        }
        const Span &own = magnitudes[row - 1];
        uint32_t bits = 0;
#pragma unroll
        for (int index = 3; index >= 0; index--) {
            bits = push_is_over(bits, own.at[index + 1], thresholds.high);
        }
#pragma unroll
        for (int index = 3; index >= 0; index--) {
            const float floor = ridge_floor(gradients[row - 1][index], magnitudes[row - 2], own,
                                            magnitudes[row], index);
            bits = push_is_over(bits, own.at[index + 1], fmaxf(floor, thresholds.low));
        }
        classes[(row - 2) * Pitch] = static_cast<uint8_t>(bits);
    }
}

#endif
