// Both passes of a separable filter as exact integer matrix products on the tensor cores: a row
// of pixels times a banded matrix of taps, and the same down the columns.
//
// A warp walks down a band 32 pixels wide, 16 rows a step. What the horizontal product leaves in a
// lane is just what the vertical one wants from that lane, once the 16-bit sums are split into
// high and low bytes. So warps never wait for each other, and shared memory is only each lane's own
// ring of its last few steps. Taps of two bytes take a product for each.
#include "kernels/common/separable.h"

#include <algorithm>

#include "kernels/common/frames.cuh"

namespace
{

constexpr int BAND_WIDTH = 32;
constexpr int STEP = 16; // rows in a step, and columns in a chunk: the products' inner size
constexpr int BATCH = 3; // chunks that are loaded at once
constexpr int MOST_WARPS = 4;
constexpr int TAP_MARGIN = BAND_WIDTH; // zeros before the first tap, in the table of windows

struct SeparableWork {
    Frames frames;
    Separable filter;
    int reach;        // the radius, rounded up so that twice it is whole steps
    int ring_steps;   // steps of input that one step of output needs
    int band_steps;   // steps of output in a band
    int window_count; // for each byte of a tap; a multiple of 4
    uint32_t half;    // of the taps' total over both passes
    Quotient quotient;
};

// A lane's place in the matrix products.
struct Lane {
    int group;
    int member;
};

template <int TapBytes>
FSC_DEVICE uint32_t tap_byte(const Separable &filter, int tap, int byte)
{
    if (TapBytes == 2) {
        return byte_of(__ldg(filter.device_wide_taps + tap), byte);
    }
    return filter.device_taps ? __ldg(filter.device_taps + tap) : 1U;
}

// windows[TAP_MARGIN + i] holds the taps for the four inputs from i - reach, about the output. The
// windows of the taps' high bytes, if they have any, follow those of the low.
template <int TapBytes>
FSC_DEVICE void fill_windows(const SeparableWork &work, uint32_t *windows)
{
    const Separable &filter = work.filter;
#pragma unroll
    for (int part = 0; part < TapBytes; part++) {
        for (int index = threadIdx.x; index < work.window_count; index += blockDim.x) {
            uint32_t window = 0;
#pragma unroll
            for (int byte = 0; byte < 4; byte++) {
                const int tap = index + byte - TAP_MARGIN - work.reach + filter.radius;
                if (tap >= 0 && tap <= 2 * filter.radius) {
                    window |= tap_byte<TapBytes>(filter, tap, part) << 8 * byte;
                }
            }
            windows[part * work.window_count + index] = window;
        }
    }
    // After them, the rounding term as the four registers that a product's sums start from. Known
    // to be equal, they would be copied anew for every product.
    if (threadIdx.x < 4) {
        windows[TapBytes * work.window_count + threadIdx.x] = work.half;
    }
    __syncthreads();
}

// One word of four samples for each channel. A single channel is the luma.
template <int Channels>
FSC_DEVICE void split_channels(Quad quad, uint32_t (&planes)[Channels])
{
    if constexpr (Channels == 1) {
        planes[0] = gather_lumas(quad);
    } else {
#pragma unroll
        for (int channel = 0; channel < Channels; channel++) {
            const uint32_t pair = channel < 2 ? 0x5140 : 0x7362;
            planes[channel] = __byte_perm(__byte_perm(quad.at[0], quad.at[1], pair),
                                          __byte_perm(quad.at[2], quad.at[3], pair),
                                          channel % 2 ? 0x7632 : 0x5410);
        }
    }
}

// Rows 2 * group and the next, of a few chunks.
using Batch = Quad[2 * BATCH];

FSC_DEVICE void load_batch(const SeparableWork &work, Lane lane, int x, int y, Batch &quads)
{
    load_quads<2, BATCH, STEP>(work.frames.source, x - work.reach + 4 * lane.member,
                               y + 2 * lane.group, quads);
}

// The sums are by channel, row of a pair, and pair of columns.
template <int Channels>
FSC_DEVICE void add_batch(const SeparableWork &work, Batch &quads, const uint32_t *taps,
                          uint32_t (&sums)[Channels][2][2][4])
{
    if (Channels == 4 && work.filter.premultiply) {
        premultiply(quads);
    }
#pragma unroll
    for (int index = 0; index < 2 * BATCH; index++) {
        const uint32_t *chunk = taps + index / 2 * STEP;
        uint32_t planes[Channels];
        split_channels(quads[index], planes);
#pragma unroll
        for (int channel = 0; channel < Channels; channel++) {
            multiply_bytes(sums[channel][index % 2][0], chunk[0], chunk[-1], planes[channel]);
            multiply_bytes(sums[channel][index % 2][1], chunk[-2], chunk[-3], planes[channel]);
        }
    }
}

// Joins the sums of wide taps' high bytes to those of the low, and rounds them to 16 bits.
FSC_DEVICE void join_row_sums(const Separable &filter, const uint32_t (&high)[2][2][4],
                              uint32_t (&low)[2][2][4])
{
    const int shift = filter.tap_bits - filter.row_bits;
#pragma unroll
    for (int index = 0; index < 16; index++) {
        uint32_t &sum = low[index / 8][index / 4 % 2][index % 4];
        sum = (high[index / 8][index / 4 % 2][index % 4] * 256 + sum + (1 << shift) / 2) >> shift;
    }
}

// Filters 16 rows from y along x, given their first batch, and leaves them in `slot`: for each
// channel, the sums' high bytes and then their low ones, four rows to a word and four columns to
// a lane.
template <int Channels, bool Narrow, int TapBytes>
FSC_DEVICE void filter_rows(const SeparableWork &work, Lane lane, const uint32_t *windows, int x,
                            int y, Batch &quads, uint4 *slot)
{
    // The columns are dealt out so that, after the vertical product, a lane holds whole quads.
    const int own_column = lane.group % 2 * 16 + lane.group / 2 * 4;
    const uint32_t *taps = windows + TAP_MARGIN + 4 * lane.member - own_column;
    uint32_t sums[Channels][2][2][4] = {};
    uint32_t high_tap_sums[Channels][2][2][4] = {};
    const auto add = [&](int start) {
        add_batch(work, quads, taps + start, sums);
        if (TapBytes == 2) {
            add_batch(work, quads, taps + work.window_count + start, high_tap_sums);
        }
    };
    add(0);
#pragma unroll 1
    for (int start = BATCH * STEP; !Narrow && start < BAND_WIDTH + 2 * work.reach;
         start += BATCH * STEP) {
        load_batch(work, lane, x + start, y, quads);
        add(start);
    }
    if (TapBytes == 2) {
        join_row_sums(work.filter, high_tap_sums[0], sums[0]);
    }
#pragma unroll
    for (int channel = 0; channel < Channels; channel++) {
        Quad high;
        Quad low;
#pragma unroll
        for (int column = 0; column < 4; column++) {
            const uint32_t *even = &sums[channel][0][column / 2][column % 2 * 2];
            const uint32_t *odd = &sums[channel][1][column / 2][column % 2 * 2];
            const uint32_t upper = odd[0] * 0x10000 + even[0];
            const uint32_t lower = odd[1] * 0x10000 + even[1];
            high.at[column] = odd_bytes(upper, lower);
            low.at[column] = even_bytes(upper, lower);
        }
        slot[2 * channel * LANES] = words_of(high);
        slot[(2 * channel + 1) * LANES] = words_of(low);
    }
}

// Filters the ring along y, from its `oldest` slot, into quads[2 * half of the band + row].
template <int Channels, bool Narrow, int TapBytes>
FSC_DEVICE void filter_columns(const SeparableWork &work, Lane lane, const uint32_t *windows,
                               const uint4 *ring, int oldest, Quad (&quads)[4])
{
    const uint32_t *taps = windows + TAP_MARGIN + 4 * lane.member - 2 * lane.group;
    const Quad halves =
        quad_of(*reinterpret_cast<const uint4 *>(windows + TapBytes * work.window_count));
    const int ring_steps = Narrow ? 2 : work.ring_steps;
#pragma unroll
    for (int channel = 0; channel < Channels; channel++) {
        uint32_t top_sums[4][4] = {}; // of a wide tap's high byte times a sum's
        uint32_t high_sums[4][4] = {};
        uint32_t low_sums[4][4] = {};
        int slot = oldest;
        const auto add_step = [&](int step) {
            const Quad high = quad_of(ring[(slot * Channels + channel) * 2 * LANES]);
            const Quad low = quad_of(ring[((slot * Channels + channel) * 2 + 1) * LANES]);
            const uint32_t upper = taps[step * STEP];
            const uint32_t lower = taps[step * STEP - 1];
#pragma unroll
            for (int column = 0; column < 4; column++) {
                multiply_bytes(high_sums[column], upper, lower, high.at[column]);
                multiply_bytes(low_sums[column], upper, lower, low.at[column]);
                if (TapBytes == 2) {
                    const uint32_t *high_taps = taps + work.window_count + step * STEP;
                    multiply_bytes(top_sums[column], high_taps[0], high_taps[-1], high.at[column]);
                    multiply_bytes(high_sums[column], high_taps[0], high_taps[-1], low.at[column]);
                }
            }
            slot = slot + 1 == ring_steps ? 0 : slot + 1;
        };
#pragma unroll
        for (int index = 0; index < 16; index++) {
            low_sums[index / 4][index % 4] = halves.at[index % 4];
        }
        // Outside the loop, the first product needs no sums cleared for it.
        add_step(0);
        add_step(1);
#pragma unroll 1
        for (int step = 2; step < ring_steps; step++) {
            add_step(step);
        }
#pragma unroll
        for (int index = 0; index < 16; index++) {
            const int column = index % 4;
            const int place = index / 4;
            const uint32_t sum = (top_sums[column][place] * 256 + high_sums[column][place]) * 256 +
                                 low_sums[column][place];
            const uint32_t level = TapBytes == 2
                                       ? sum >> (work.filter.tap_bits + work.filter.row_bits)
                                       : work.quotient(sum);
            uint32_t &pixel = quads[place % 2 * 2 + place / 2].at[column];
            pixel = channel == 0 ? level : pixel + (level << 8 * channel);
        }
    }
}

template <int Channels>
FSC_DEVICE uint32_t sharpen(const Separable &filter, uint32_t source, uint32_t blur)
{
    uint32_t pixel = 0;
#pragma unroll
    for (int channel = 0; channel < Channels; channel++) {
        const uint32_t level =
            fsc_round_to_byte(fmaf(float_of(source, channel), filter.source_weight,
                                   float_of(blur, channel) * filter.blur_weight));
        pixel |= level << 8 * channel;
    }
    return pixel;
}

template <int Channels>
FSC_DEVICE void finish(const SeparableWork &work, int x, int y, Quad (&quads)[4])
{
    const Separable &filter = work.filter;
    if (Channels < 4 && filter.finish != Finish::Blur) {
        Quad sources[4];
        load_quads<2, 2, STEP>(work.frames.source, x, y, sources);
#pragma unroll
        for (int index = 0; index < 16; index++) {
            const uint32_t source = sources[index / 4].at[index % 4];
            uint32_t &pixel = quads[index / 4].at[index % 4];
            if (Channels == 1 && filter.finish == Finish::Threshold) {
                pixel = static_cast<int>(pixel - luma_of(source)) < filter.offset ? 255 : 0;
            } else {
                pixel = sharpen<Channels>(filter, source, pixel);
            }
        }
    }
    if (Channels == 4 && filter.unpremultiply) {
        unpremultiply(quads);
    }
}

// Quads that straddle 16 bytes would be stored in many pieces, and a band's rows are too short to
// hide that. So they cross a spare slot of the ring, and go out a whole row at a time.
FSC_DEVICE void store_by_rows(const Frames &frames, Lane lane, int x, int y, const Quad (&quads)[4],
                              uint4 *spare)
{
    __syncwarp();
#pragma unroll
    for (int index = 0; index < 4; index++) {
        spare[((2 * lane.group + index % 2) * BAND_WIDTH + index / 2 * STEP) / 4 + lane.member] =
            words_of(quads[index]);
    }
    __syncwarp();
    const int column = threadIdx.x % LANES;
    uint8_t *address = frames.pixels + y * frames.stride + (x + column) * 4;
#pragma unroll
    for (int row = 0; row < STEP; row++, address += frames.stride) {
        write(address, reinterpret_cast<uint32_t *>(spare)[row * BAND_WIDTH + column] | ALPHA);
    }
    __syncwarp();
}

template <int Channels>
FSC_DEVICE void store_step(const Frames &frames, Lane lane, int x, int y, Quad (&quads)[4],
                           uint4 *spare)
{
    const int own_x = x + 4 * lane.member;
    const int own_y = y + 2 * lane.group;
    if constexpr (Channels == 1) {
        store_levels<2, 2, STEP>(frames, own_x, own_y, quads);
    } else if (frames.plain && !frames.aligned &&
               in_frame(frames, x + BAND_WIDTH - 1, y + STEP - 1)) {
        store_by_rows(frames, lane, x, y, quads, spare);
    } else {
        store_quads<Channels == 4 ? Alpha::Given : Alpha::Kept, 2, 2, STEP>(frames, own_x, own_y,
                                                                            quads);
    }
}

// A `Narrow` filter reaches half a step, so that it has one batch and a ring of two.
template <int Channels, bool Narrow, int TapBytes>
__global__ __launch_bounds__(MOST_WARPS *LANES,
                             Narrow ? 4 : 3) void separable(const SeparableWork work)
{
    constexpr int slot_size = 2 * Channels * LANES;
    uint32_t *windows = reinterpret_cast<uint32_t *>(dynamic_shared());
    fill_windows<TapBytes>(work, windows);

    const int warp = threadIdx.x / LANES;
    const int lane_index = threadIdx.x % LANES;
    const Lane lane = {lane_index / 4, lane_index % 4};
    const int x = (blockIdx.x * (blockDim.x / LANES) + warp) * BAND_WIDTH;
    const int top = blockIdx.y * work.band_steps * STEP;
    const int bottom = min(top + work.band_steps * STEP, work.frames.source.height);
    if (x >= work.frames.source.width) {
        return;
    }
    uint4 *ring = dynamic_shared() + TapBytes * work.window_count / 4 + 1 +
                  warp * work.ring_steps * slot_size + lane_index;
    int slot = 0;
    Batch ahead; // loads while the step before it is finished
    load_batch(work, lane, x, top - work.reach, ahead);
#pragma unroll 1
    for (int y = top - 2 * work.reach; y < bottom; y += STEP) {
        filter_rows<Channels, Narrow, TapBytes>(work, lane, windows, x, y + work.reach, ahead,
                                                ring + slot * slot_size);
        slot = slot + 1 == work.ring_steps ? 0 : slot + 1;
        if (y + STEP < bottom) {
            load_batch(work, lane, x, y + STEP + work.reach, ahead);
        }
        if (y >= top) {
            Quad quads[4];
            filter_columns<Channels, Narrow, TapBytes>(work, lane, windows, ring, slot, quads);
            finish<Channels>(work, x + 4 * lane.member, y + 2 * lane.group, quads);
            store_step<Channels>(work.frames, lane, x, y, quads,
                                 ring - lane_index + slot * slot_size);
        }
    }
}

// Bands are as tall as they can be while there are still enough to fill the device once, because
// each one first filters the rows above it.
template <int Channels, int TapBytes = 1>
cudaError_t launch_bands(const fsc_cuda_job *job, SeparableWork work)
{
    const auto kernel = work.ring_steps == 2 ? separable<Channels, true, TapBytes>
                                             : separable<Channels, false, TapBytes>;
    const int window_bytes = (TapBytes * work.window_count + 4) * sizeof(uint32_t);
    const int ring_bytes = work.ring_steps * 2 * Channels * LANES * sizeof(uint4);
    const int warps = std::clamp(DEFAULT_SHARED_BYTES / 2 / ring_bytes, 1, MOST_WARPS);
    const int shared_bytes = window_bytes + warps * ring_bytes;
    const int capacity =
        job->multiprocessors * resident_blocks(kernel, warps * LANES, shared_bytes);
    const int across = divide_up(work.frames.source.width, warps * BAND_WIDTH);
    const int steps = divide_up(work.frames.source.height, STEP);
    work.band_steps = divide_up(steps, std::max(1, capacity / across));
    return launch(kernel, dim3(across, divide_up(steps, work.band_steps)), dim3(warps * LANES),
                  shared_bytes, job->stream, work);
}

} // namespace

int launch_separable(const fsc_cuda_job *job, const Separable &filter)
{
    SeparableWork work = {frames_of(job, filter.border), filter};
    work.reach = round_up(filter.radius, STEP / 2);
    work.ring_steps = 2 * work.reach / STEP + 1;
    work.window_count = TAP_MARGIN + round_up(BAND_WIDTH + 2 * work.reach, BATCH * STEP);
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
