// Bilinear sampling at any position. A warp's 32 lanes cover a patch of the result, not a row, so
// that they touch few cache lines at any angle. A thread makes several pixels of a column, and
// where all their squares are inside the source it loads them at once, with no checks.
#ifndef FSC_KERNELS_WARP_WARPING_CUH
#define FSC_KERNELS_WARP_WARPING_CUH

#include "kernels/common/moved_pixels.cuh"
#include "kernels/warp/settings.h"

constexpr int SAMPLING_THREADS = 128;
constexpr int SAMPLED_ROWS = 4;
// At once. Left to choose, the compiler saves registers by holding back some of the loads.
template <typename Pixels>
constexpr int SAMPLING_BLOCKS = std::is_same_v<Pixels, FusedPixels>
                                    ? 8
                                    : blocks_at_once(SAMPLING_THREADS);

template <typename Pixels>
struct WarpWork {
    Pixels pixels;
    fsc_warp_settings settings;
    PerFrame<uint32_t> transparent; // whether the source has any transparency, if it may have
};

// Each mixes a square, from its top left in reading order.
FSC_DEVICE uint8_t mix_square(const uint8_t *square, const fsc_warp_point &at)
{
    return static_cast<uint8_t>(fsc_warp_byte(fsc_warp_weights(at.across, at.down), square[0],
                                              square[1], square[2], square[3]));
}

FSC_DEVICE uint32_t mix_square(const uint32_t *square, const fsc_warp_point &at)
{
    const fsc_square_weights weights = fsc_warp_weights(at.across, at.down);
    const uint32_t of_upper = low_halves(weights.top_left, weights.top_right);
    const uint32_t of_lower = low_halves(weights.bottom_left, weights.bottom_right);
    const uint2 upper = paired_channels(square[0], square[1]);
    const uint2 lower = paired_channels(square[2], square[3]);
    Quad sums;
#pragma unroll
    for (int channel = 0; channel < 4; channel++) {
        const uint32_t sum = add_pair(upper, channel, of_upper, 1U << (FSC_WARP_WEIGHT_BITS - 1));
        sums.at[channel] = add_pair(lower, channel, of_lower, sum) << (16 - FSC_WARP_WEIGHT_BITS);
    }
    return gather_bytes(sums, 2);
}

template <typename Value>
FSC_DEVICE Value mix_square(const Value *square, const fsc_warp_point &at)
{
    return rounded_to<Value>(fsc_blend_square(
        level_of(square[0]), level_of(square[1]), level_of(square[2]), level_of(square[3]),
        fsc_share_of(at.across), fsc_share_of(at.down), IS_FLOAT<Value>));
}

template <typename Pixels>
FSC_DEVICE typename Pixels::Value outside_of(const WarpWork<Pixels> &work)
{
    using Value = typename Pixels::Value;
    const Value black = static_cast<Value>(work.settings.black);
    if constexpr (std::is_same_v<Value, uint32_t>) {
        return work.transparent.first && __ldg(work.transparent.get()) ? 0 : spread_grey(black, 0);
    } else {
        return black;
    }
}

template <typename Pixels>
FSC_DEVICE typename Pixels::Value sample_anywhere(const WarpWork<Pixels> &work,
                                                  const fsc_warp_point &at)
{
    const Pixels &pixels = work.pixels;
    const uint32_t width = pixels.source_width;
    const uint32_t height = pixels.source_height;
    const uint32_t column = at.column;
    const uint32_t row = at.row;
    const auto outside = outside_of(work);
    if (column + 1 > width || row + 1 > height) {
        return outside;
    }
    typename Pixels::Value square[4];
#pragma unroll
    for (uint32_t tap = 0; tap < 4; tap++) {
        square[tap] = pixels.load(pixels.line(min(row + tap / 2, height - 1)),
                                  min(column + tap % 2, width - 1));
    }
    pixels.prepare(square);
#pragma unroll
    for (uint32_t tap = 0; tap < 4; tap++) {
        square[tap] = column + tap % 2 < width && row + tap / 2 < height ? square[tap] : outside;
    }
    return mix_square(square, at);
}

template <bool Perspective, typename Pixels>
__global__ __launch_bounds__(SAMPLING_THREADS,
                             SAMPLING_BLOCKS<Pixels>) void warp_pixels(const WarpWork<Pixels> work)
{
    const Pixels &pixels = work.pixels;
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int top = blockIdx.y * blockDim.y * SAMPLED_ROWS + threadIdx.y;
    const int apart = blockDim.y;
    if (x >= pixels.width) {
        return;
    }
    fsc_warp_point at[SAMPLED_ROWS];
    bool inside = top + (SAMPLED_ROWS - 1) * apart < pixels.height;
    double y = top;
#pragma unroll
    for (int row = 0; row < SAMPLED_ROWS; row++, y += apart) {
        at[row] = fsc_warp_position(work.settings.to_input, Perspective, x, y);
        inside &= static_cast<uint32_t>(at[row].column) < pixels.source_width - 1U &&
                  static_cast<uint32_t>(at[row].row) < pixels.source_height - 1U;
    }
    if (!inside) {
#pragma unroll
        for (int row = 0; row < SAMPLED_ROWS; row++) {
            if (top + row * apart < pixels.height) {
                pixels.store(x, top + row * apart, sample_anywhere(work, at[row]));
            }
        }
        return;
    }
    typename Pixels::Value taps[4 * SAMPLED_ROWS];
#pragma unroll
    for (int tap = 0; tap < 4 * SAMPLED_ROWS; tap++) {
        const fsc_warp_point &point = at[tap / 4];
        const auto *corner = static_cast<const uint8_t *>(summed_first(
            pixels.line(point.row), ptrdiff_t{point.column} * pixels.source_pixel_bytes()));
        taps[tap] = pixels.load(corner + tap / 2 % 2 * pixels.source_stride, tap % 2);
    }
    pixels.prepare(taps);
#pragma unroll
    for (int row = 0; row < SAMPLED_ROWS; row++) {
        pixels.store(x, top + row * apart, mix_square(taps + 4 * row, at[row]));
    }
}

template <typename Pixels>
int launch_warp(const fsc_cuda_job *job, const Pixels &pixels, PerFrame<uint32_t> transparent = {})
{
    const WarpWork<Pixels> work = {pixels, settings_of<fsc_warp_settings>(job), transparent};
    // The more steeply a row of the result crosses the source's, the narrower the patch.
    const int across = fabs(work.settings.to_input.at[3]) > 0.6 ? 8 : 16;
    const dim3 block(across, SAMPLING_THREADS / across);
    const dim3 grid(divide_up(pixels.width, block.x),
                    divide_up(pixels.height, block.y * SAMPLED_ROWS));
    return launch_batch(work.settings.perspective ? warp_pixels<true, Pixels>
                                                  : warp_pixels<false, Pixels>,
                        job, grid, block, 0, work);
}

#endif
