// Both passes of a separable filter in one kernel, on the tensor cores (products.cuh).
//
// A block walks along a band of the frame, one row of tiles a step. Each warp loads one tile,
// splits it into channels and shares it, so a pixel is converted once however wide the filter is.
// All but the last few warps, which only bring the halo, then filter the `span` tiles from their
// own along the rows. Each keeps those sums in a ring of its last `span` steps, and filters the
// ring down the columns.
//
//     warp    0 1 2 3 4 5       with a span of 3
//     loads   a b c d e f
//     makes     B C D E         warp 0 makes B from a, b and c
#include "kernels/common/separable.h"

#include <algorithm>

#include "kernels/common/separable/tiles.cuh"

namespace
{

// In a block, and so at least in a multiprocessor. That leaves a thread 64 registers, or 80 where
// loops over several channels need them.
constexpr int FEWER_WARPS = 24;
constexpr int most_warps(int channels, bool narrow)
{
    return channels == 1 || narrow ? 32 : FEWER_WARPS;
}

struct SeparableWork {
    Frames frames;
    Separable filter;
    int span;        // tiles of input, along either axis, that one of output needs
    int band_width;  // in tiles
    int band_height; // in tiles
    uint32_t half;   // of the taps' total over both passes
    Quotient quotient;
};

// Calls `visit(pixel, mean)` for each of a lane's pixels, where `mean(channel)` is its blur.
template <int TapBytes, int Channels, typename Visit>
FSC_DEVICE void each_pixel(const SeparableWork &work, const TileSums (&sums)[Channels],
                           TileQuads &quads, Visit visit)
{
#pragma unroll
    for (int index = 0; index < 8; index++) {
        visit(quads[index / 4].at[index % 4], [&](int channel) {
            const uint32_t sum = sum_at(sums[channel], index / 4, index % 4);
            return TapBytes == 2 ? sum >> (work.filter.tap_bits + work.filter.row_bits)
                                 : work.quotient(sum);
        });
    }
}

// A pixel of `level(channel)`. One of three channels is opaque.
template <int Channels, typename Level>
FSC_DEVICE uint32_t pixel_of(Level level)
{
    uint32_t pixel = Channels == 3 ? ALPHA : 0;
#pragma unroll
    for (int channel = 0; channel < Channels; channel++) {
        pixel += level(channel) << 8 * channel;
    }
    return pixel;
}

// The result is rounded by making it a number of the smallest float's units.
FSC_DEVICE uint32_t sharpen(const Separable &filter, float source, uint32_t blur)
{
    const float level =
        fmaf(source, filter.source_weight, static_cast<float>(blur) * filter.blur_weight);
    return __float_as_uint(fminf(fmaxf(level, 0), 255) * 0x1p-149F);
}

// Makes the lane's pixels, at x and y, from their sums.
template <int TapBytes, int Channels>
FSC_DEVICE void finish(const SeparableWork &work, const TileSums (&sums)[Channels], int x, int y,
                       TileQuads &quads)
{
    const Separable &filter = work.filter;
    const auto each = [&](auto visit) { each_pixel<TapBytes>(work, sums, quads, visit); };
    if (Channels == 4 && filter.unpremultiply) {
        each([&](uint32_t &pixel, auto mean) {
            const uint32_t alpha = mean(Channels - 1);
            const Unpremultiplier divided(alpha);
            pixel = pixel_of<4>(
                [&](int channel) { return channel == 3 ? alpha : divided(mean(channel)); });
        });
        return;
    }
    if (Channels == 4 || filter.finish == Finish::Blur) {
        each([&](uint32_t &pixel, auto mean) { pixel = pixel_of<Channels>(mean); });
        return;
    }
    load_quads<2>(work.frames.source, x, y, quads);
    if (Channels == 1 && filter.finish == Finish::Threshold) {
        each([&](uint32_t &pixel, auto mean) {
            pixel = static_cast<int>(mean(0) - luma_of(pixel)) < filter.offset ? 255 : 0;
        });
        return;
    }
    each([&](uint32_t &pixel, auto mean) {
        const uint32_t sharp = pixel_of<Channels>(
            [&](int channel) { return sharpen(filter, float_of(pixel, channel), mean(channel)); });
        pixel = work.frames.opaque ? sharp : with_alpha_of(sharp, pixel);
    });
}

// A `Narrow` filter has a span of two, so its products need no loops.
template <int Channels, int TapBytes, bool Narrow>
__global__ __launch_bounds__(most_warps(Channels, Narrow) * LANES,
                             1) void separable(const SeparableWork work)
{
    const Source &source = work.frames.source;
    const int span = Narrow ? 2 : work.span;
    const int reach = (span - 1) * TILE / 2;
    const int warp = threadIdx.x / LANES;
    const int warps = blockDim.x / LANES;
    // Shared memory holds the taps, two lines of tiles, and the rings.
    TileTaps *taps = reinterpret_cast<TileTaps *>(dynamic_shared());
    TileBytes *lines = reinterpret_cast<TileBytes *>(taps + TapBytes * 2 * span);
    TileBytes *ring = lines + 2 * (warps + warp * span) * Channels;

    const int x = (blockIdx.x * work.band_width + warp) * TILE;
    const int top = blockIdx.y * work.band_height;
    const int height = min(work.band_height, divide_up(source.height, TILE) - top);
    const bool filters = warp < work.band_width && x < source.width;
    // Every other band is walked upwards. Neighbours then read the rows that both need at the same
    // time, and the cache serves one of them.
    const bool upwards = blockIdx.y % 2;
    const auto top_of = [&](int step) {
        return (top + (upwards ? height - 1 - step : step)) * TILE;
    };
    const auto ring_slot = [&](int count) { return upwards ? span - 1 - count : count; };
    const int lead = upwards ? -reach : reach; // of a step's input over its output

    TileLoader loader(source, x - reach);
    loader.start(source, top_of(1 - span) + lead);
    fill_taps<TapBytes>(work.filter, span, taps);
    int count = 0; // of steps, modulo the span
#pragma unroll 1
    for (int step = 1 - span; step < height; step++) {
        // Steps use the two lines in turn, so one barrier is enough.
        TileBytes *tiles = lines + ((step & 1) * warps + warp) * Channels;
        loader.share<Channels>(source, work.filter.premultiply, tiles);
        if (step + 1 < height) {
            loader.start(source, top_of(step + 1) + lead);
        }
        __syncthreads();
        const int newest = ring_slot(count);
        count = count + 1 == span ? 0 : count + 1;
        if (filters) {
            filter_rows<Channels, TapBytes>(work.filter, span, taps, tiles,
                                            ring + newest * 2 * Channels);
        }
        if (filters && step >= 0) {
            const int oldest = ring_slot(count);
            const int highest = upwards ? newest : oldest;
            TileSums sums[Channels] = {};
            TileQuads quads;
            filter_columns<Channels, TapBytes>(span, taps + span - highest, ring, work.half, sums);
            finish<TapBytes>(work, sums, x + own_column(), top_of(step) + own_row(), quads);
            store_tile<Channels>(work.frames, x, top_of(step), quads, ring + oldest * 2 * Channels);
        }
    }
}

// A way to cut the frames into bands, with a block for each.
struct Bands {
    int width; // in tiles
    int height;
    dim3 grid;
    int shared_bytes;
    int64_t cost;
};

// Bands are as tall as they can be while there are still enough to fill the device once, because
// each one first filters the rows above it. The cost is the time that the busiest multiprocessor
// takes, as a number of products.
Bands bands_of_width(const fsc_cuda_job *job, int span, int width, int shared_bytes, int resident)
{
    constexpr int WAIT_FOR_A_STEP = 192; // fitted on an H100
    const int across = divide_up(job->job.source.width, width * TILE);
    const int rows = divide_up(job->job.source.height, TILE);
    const int height = divide_up(rows, std::max(1, blocks_for_a_frame(job, resident) / across));
    const int down = divide_up(rows, height);
    const int64_t blocks = static_cast<int64_t>(across) * down * job->job.destination.frames;
    const int64_t own_blocks = (blocks - 1) / job->multiprocessors + 1;
    const int64_t waves = (own_blocks - 1) / resident + 1;
    const int steps = height + span - 1;
    const int work = steps * (width + span - 1) + (steps + 2 * height) * width * span;
    return {width, height, dim3(across, down), shared_bytes,
            waves * steps * WAIT_FOR_A_STEP + own_blocks * work};
}

// Wide bands load less halo, but narrow ones may be taller and share out more evenly, so this
// weighs every width that fits. One tile always does, in the 64 KB of sm_75.
template <int Channels, int TapBytes = 1>
cudaError_t launch_bands(const fsc_cuda_job *job, SeparableWork work)
{
    constexpr int RESERVED_BYTES = 1 << 10; // of shared memory, by the system for each block
    const int span = work.span;
    const int most_bytes = most_shared_bytes();
    // Unaligned quads are loaded a word at a time, and are quicker with fewer warps to share the
    // cache that keeps the other three words.
    const bool by_words = !work.frames.source.aligned && !work.frames.source.grey;
    const int warp_limit = by_words ? FEWER_WARPS : most_warps(Channels, span == 2);
    Bands best = {};
    for (int width = 1; width + span - 1 <= warp_limit; width++) {
        const int warps = width + span - 1;
        const int bytes = TapBytes * 2 * span * sizeof(TileTaps) +
                          2 * (warps + width * span) * Channels * sizeof(TileBytes);
        if (width > 1 && bytes > most_bytes) {
            break;
        }
        const int fitting = (most_bytes + RESERVED_BYTES) / (bytes + RESERVED_BYTES);
        const int resident = std::clamp(fitting, 1, warp_limit / warps);
        const Bands bands = bands_of_width(job, span, width, bytes, resident);
        best = width == 1 || bands.cost < best.cost ? bands : best;
    }
    work.band_width = best.width;
    work.band_height = best.height;
    return launch_batch(
        span == 2 ? separable<Channels, TapBytes, true> : separable<Channels, TapBytes, false>, job,
        best.grid, dim3((best.width + span - 1) * LANES), best.shared_bytes, work);
}

} // namespace

int launch_separable(const fsc_cuda_job *job, const Separable &filter)
{
    SeparableWork work = {frames_of(job, filter.border), filter};
    work.span = divide_up(2 * filter.radius, TILE) + 1;
    if (filter.device_wide_taps) {
        work.half = 1U << (filter.tap_bits + filter.row_bits - 1);
        return launch_bands<1, 2>(job, work);
    }
    const uint32_t side = filter.device_taps ? 256 : 2 * filter.radius + 1;
    work.half = side * side / 2;
    work.quotient = Quotient(side * side);
    if (job->job.grey || filter.finish == Finish::Threshold) {
        return launch_bands<1>(job, work);
    }
    const bool blurs_alpha = !job->job.opaque && filter.finish == Finish::Blur;
    return blurs_alpha ? launch_bands<4>(job, work) : launch_bands<3>(job, work);
}
