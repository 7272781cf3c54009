// The linear resize. A thread makes a column of the result, so it works out its pair of columns
// once, and the block shares its rows' pairs. Where the image shrinks, a thread makes a few rows
// with all their loads in flight. Where it grows, a thread makes more, and mixes each source row
// across once.
#ifndef FSC_KERNELS_RESIZE_PAIRS_CUH
#define FSC_KERNELS_RESIZE_PAIRS_CUH

#include "kernels/resize/work.cuh"

FSC_DEVICE uint32_t mix_across(uint8_t left, uint8_t right, const fsc_pair &pair)
{
    return fsc_mix_across(left, right, pair.weights);
}

FSC_DEVICE Quad mix_across(uint32_t left, uint32_t right, const fsc_pair &pair)
{
    const uint2 pairs = paired_channels(left, right);
    Quad sums;
#pragma unroll
    for (int channel = 0; channel < 4; channel++) {
        sums.at[channel] = add_pair(pairs, channel, pair.weights, 0) >> 4;
    }
    return sums;
}

template <typename Value>
FSC_DEVICE float mix_across(Value left, Value right, const fsc_pair &pair)
{
    return fsc_blend(level_of(left), level_of(right), pair.share, IS_FLOAT<Value>);
}

// As fsc_mix_down, for two channels: one in each half of the result.
FSC_DEVICE uint32_t mix_two_down(const Quad &upper, const Quad &lower, int channel,
                                 uint32_t weights)
{
    const auto high_halves = [&](const Quad &sums, uint32_t weight) {
        return __byte_perm(sums.at[channel] * weight, sums.at[channel + 1] * weight, 0x7632);
    };
    return (high_halves(upper, weights & 0xFFFF) + high_halves(lower, weights >> 16) + 0x20002) >>
           2;
}

template <typename Value, typename Sum>
FSC_DEVICE Value mix_down(const Sum &upper, const Sum &lower, const fsc_pair &pair, float tie_break)
{
    if constexpr (std::is_same_v<Value, uint32_t>) {
        return even_bytes(mix_two_down(upper, lower, 0, pair.weights),
                          mix_two_down(upper, lower, 2, pair.weights));
    } else if constexpr (std::is_same_v<Value, uint8_t>) {
        return static_cast<Value>(fsc_mix_down(upper, lower, pair.weights));
    } else {
        const float mix = fsc_blend(upper, lower, pair.share, IS_FLOAT<Value>);
        return rounded_to<Value>(IS_FLOAT<Value> ? mix : mix + tie_break);
    }
}

// Fills `rows` for the block, and returns the thread's own pair of columns.
template <int Rows, typename Pixels>
FSC_DEVICE fsc_pair find_pairs(const ResizeWork<Pixels> &work, int x, fsc_pair (&rows)[Rows])
{
    if (threadIdx.x < Rows) {
        const int y =
            min(static_cast<int>(blockIdx.y * Rows + threadIdx.x), work.pixels.height - 1);
        rows[threadIdx.x] = fsc_resize_pair(work.settings.down, y, false);
    }
    const fsc_pair across = fsc_resize_pair(work.settings.across, x, true);
    __syncthreads();
    return across;
}

template <int Rows, typename Pixels>
__global__ __launch_bounds__(COLUMN_THREADS) void shrink_linearly(const ResizeWork<Pixels> work)
{
    using Value = typename Pixels::Value;
    alignas(16) __shared__ fsc_pair rows[Rows];
    const Pixels &pixels = work.pixels;
    const int x = blockIdx.x * COLUMN_THREADS + threadIdx.x;
    const fsc_pair across = find_pairs(work, x, rows);
    Value taps[4 * Rows];
#pragma unroll
    for (int tap = 0; tap < 4 * Rows; tap++) {
        const fsc_pair &down = rows[tap / 4];
        taps[tap] = pixels.load(pixels.line(tap & 2 ? down.second : down.first),
                                tap & 1 ? across.second : across.first);
    }
    pixels.prepare(taps);
#pragma unroll
    for (int row = 0; row < Rows; row++) {
        const Value *square = taps + 4 * row;
        const int y = blockIdx.y * Rows + row;
        const Value mix = mix_down<Value>(mix_across(square[0], square[1], across),
                                          mix_across(square[2], square[3], across), rows[row],
                                          fsc_resize_tie_break(work.settings.halved));
        if (x < pixels.width && y < pixels.height) {
            pixels.store(x, y, mix);
        }
    }
}

template <int Rows, typename Pixels>
__global__ __launch_bounds__(COLUMN_THREADS) void enlarge_linearly(const ResizeWork<Pixels> work)
{
    using Value = typename Pixels::Value;
    alignas(16) __shared__ fsc_pair rows[Rows];
    const Pixels &pixels = work.pixels;
    const int x = blockIdx.x * COLUMN_THREADS + threadIdx.x;
    const fsc_pair across = find_pairs(work, x, rows);
    if (x >= pixels.width) {
        return;
    }
    const auto fetch = [&](int y, Value(&taps)[2]) {
        const uint8_t *line = pixels.line(min(y, pixels.source_height - 1));
        taps[0] = pixels.load(line, across.first);
        taps[1] = pixels.load(line, across.second);
    };
    const auto mix = [&](Value(&taps)[2]) {
        pixels.prepare(taps);
        return mix_across(taps[0], taps[1], across);
    };
    int held = rows[0].first;
    Value first[2], second[2], next[2];
    fetch(held, first);
    fetch(held + 1, second);
    fetch(held + 2, next);
    auto upper = mix(first);
    auto lower = mix(second);
    const int top = blockIdx.y * Rows;
    for (int row = 0; row < min(Rows, pixels.height - top); row++) {
        const fsc_pair down = rows[row];
        for (; held < down.first; held++) {
            upper = lower;
            lower = mix(next);
            fetch(held + 3, next);
        }
        pixels.store(x, top + row,
                     down.first == down.second ? mix_down<Value>(upper, upper, down, 0)
                                               : mix_down<Value>(upper, lower, down, 0));
    }
}

template <typename Pixels>
int launch_pairs(const fsc_cuda_job *job, const ResizeWork<Pixels> &work)
{
    constexpr int many = 16;
    constexpr int few = sizeof(typename Pixels::Value) < 4 ? 4 : 2;
    return work.settings.down.scale < 1
               ? launch_columns(enlarge_linearly<many, Pixels>, many, job, work)
               : launch_columns(shrink_linearly<few, Pixels>, few, job, work);
}

#endif
