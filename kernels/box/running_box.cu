// Box by running sums, at a cost that does not grow with the radius.
//
// A block owns a tile. Column sums run down it, eight columns to a thread, adding the row that
// enters and dropping the one that leaves. Each row of sums is prefix-summed across the block, and
// two totals give a pixel. Filling the device takes short tiles, whose first window would cost more
// than all their rows, so an earlier launch finds the first window of every tile.
#include "kernels/box/running_box.h"

#include <algorithm>
#include <early_launch.cuh>

#include "kernels/box/column_sums.cuh"
#include "kernels/box/settings.h"
#include "kernels/common/column_reader.cuh"

namespace
{

constexpr int WARPS = 9; // at most: two tiles then span a 4K frame at any radius
constexpr int THREADS = WARPS * LANES;
constexpr int RESIDENT_BLOCKS = 2;
constexpr int QUADS = 2;                  // of each thread
constexpr int SPAN = 4 * QUADS * THREADS; // of a tile with its halo
constexpr int SHORTEST_TILE = 4;

// A block of the first launch has a thread for each quad of a narrow strip, in each of many groups
// of rows.
constexpr int STRIP_QUADS = 8; // a cache line
constexpr int MOST_GROUPS = 80;
constexpr int FIRST_THREADS = STRIP_QUADS * MOST_GROUPS;
constexpr int ROWS_AT_ONCE = 3;
constexpr int GROUPS_AT_ONCE = 8; // and a block has a multiple of them

// The mean is byte 1 of a multiply-high by 2^40 / area + 1, which fits 32 bits for an area over
// 256. The product is over by less than 256 * area / 2^40, which is under 1 / area, so it is exact.
constexpr int MEAN_BYTE = 1;

struct BoxWork {
    Frames frames;
    fsc_box_settings settings;
    // The ColumnSums of the window about the row above tile t are this plane's rows 2t and 2t + 1.
    Source windows;
    int whole_groups; // of a tile's height, in a window
    int more_rows;    // that it has besides
    int plain_width;  // quads left of this are stored whole, with no stage to apply
    int margin;       // columns of halo on each side
    // For each pixel of a quad, the place_of its window's last column, and of the one before its
    // first.
    int last_places[4];
    int earlier_places[4];
    int tile_width;
    int tile_height;
    uint32_t half;
    uint32_t multiplier;
};

// Replaces each of `count` words, `gap` apart, with the total of those before it.
FSC_DEVICE void total_earlier(uint32_t *words, int gap, int count)
{
    uint32_t total = 0;
    for (int first = 0; first < count; first += GROUPS_AT_ONCE) {
        uint32_t values[GROUPS_AT_ONCE];
#pragma unroll
        for (int index = 0; index < GROUPS_AT_ONCE; index++) {
            values[index] = words[(first + index) * gap];
        }
#pragma unroll
        for (int index = 0; index < GROUPS_AT_ONCE; index++) {
            words[(first + index) * gap] = total;
            total += values[index];
        }
    }
}

// Group g starts where tile g's first window does, and is as tall as a tile. So that window is some
// whole groups and the start of the next. Each thread sums one group, a few turn those sums
// into running totals, and two totals give a window. They wrap, which does no harm.
template <int Channels>
__global__ __launch_bounds__(FIRST_THREADS,
                             blocks_at_once(FIRST_THREADS)) void first_windows(const BoxWork work)
{
    let_next_launch_start();
    auto *totals = reinterpret_cast<ColumnSums(*)[STRIP_QUADS]>(dynamic_shared());
    auto *starts = totals + blockDim.y;
    const int windows_a_block = blockDim.y - work.whole_groups;
    const int x = 4 * (blockIdx.x * STRIP_QUADS + threadIdx.x);
    const int group = blockIdx.y * windows_a_block + threadIdx.y;
    const int top = group * work.tile_height - 1 - work.settings.radius;

    const ColumnReader<1> reader(work.frames.source, x);
    const int rows = work.whole_groups > 0 ? work.tile_height : work.more_rows + 1;
    ColumnSums sums = {};
#pragma unroll 1
    for (int done = 0; done < rows; done += ROWS_AT_ONCE) {
        Quad quads[ROWS_AT_ONCE];
        reader.load<ROWS_AT_ONCE>(top + done, quads, rows - done);
        reader.finish(quads);
#pragma unroll
        for (int row = 0; row < ROWS_AT_ONCE; row++) {
            if (done + row == work.more_rows) {
                starts[threadIdx.y][threadIdx.x] = sums;
            }
            if (done + row < rows) {
                sums.add(ColumnSums::of(quads[row], Channels == 4 && work.settings.premultiply));
            }
        }
    }
    totals[threadIdx.y][threadIdx.x] = sums;
    __syncthreads();
    constexpr int words = STRIP_QUADS * sizeof(ColumnSums) / sizeof(uint32_t);
    const unsigned word = threadIdx.y * STRIP_QUADS + threadIdx.x;
    if (word < words) {
        total_earlier(reinterpret_cast<uint32_t *>(totals) + word, words, blockDim.y);
    }
    __syncthreads();
    if (static_cast<int>(threadIdx.y) >= windows_a_block || x >= work.windows.width ||
        2 * group >= work.windows.height) {
        return;
    }
    sums = starts[threadIdx.y + work.whole_groups][threadIdx.x];
    sums.add(totals[threadIdx.y + work.whole_groups][threadIdx.x]);
    sums.add<MINUS>(totals[threadIdx.y][threadIdx.x]);
    uint8_t *address =
        const_cast<uint8_t *>(work.windows.pixels.get()) + 2 * group * work.windows.stride + x * 4;
    write(address, words_of(sums.red_blue));
    write(address + work.windows.stride, words_of(sums.green_alpha));
}

// In bytes, where Totals keeps the column `shift` from the start of quad 0.
constexpr int place_of(int shift)
{
    return shift % 4 * THREADS * sizeof(uint2) + shift / 4 * sizeof(uint32_t);
}

// The running totals along a row. Column c is at [c % 4][c / 4], so that no two lanes share a bank.
template <int Channels>
struct Totals {
    uint2 of_columns[Channels][4][THREADS];
    uint32_t of_warps[Channels][WARPS];

    FSC_DEVICE void scan(const ColumnSums (&sums)[QUADS])
    {
        const int lane = threadIdx.x % LANES;
        const int warp = threadIdx.x / LANES;
        uint32_t own[Channels][4 * QUADS];
        uint32_t through[Channels] = {};
#pragma unroll
        for (int index = 0; index < Channels * 4 * QUADS; index++) {
            const int channel = index % Channels;
            const int column = index / Channels;
            through[channel] = sums[column / 4].added_to(through[channel], channel, column % 4);
            own[channel][column] = through[channel];
        }
        warp_prefixes(through);
#pragma unroll
        for (int channel = 0; channel < Channels && lane == LANES - 1; channel++) {
            of_warps[channel][warp] = through[channel];
        }
        __syncthreads();
#pragma unroll
        for (int channel = 0; channel < Channels; channel++) {
            const uint32_t start = through[channel] - own[channel][4 * QUADS - 1] +
                                   warp_total(lane < warp ? of_warps[channel][lane] : 0);
#pragma unroll
            for (int column = 0; column < 4; column++) {
                of_columns[channel][column][threadIdx.x] =
                    make_uint2(start + own[channel][column], start + own[channel][column + 4]);
            }
        }
        __syncthreads();
    }

    FSC_DEVICE uint32_t at(int channel, int quad, int place) const
    {
        const auto *bytes = reinterpret_cast<const uint8_t *>(of_columns[channel]);
        return read<uint32_t>(bytes + 4 * quad + place);
    }
};

template <int Channels>
FSC_DEVICE Quad find_means(const BoxWork &work, const Totals<Channels> &totals, int quad)
{
    Quad means;
#pragma unroll
    for (int index = 0; index < 4; index++) {
        Quad levels = {{0, 0, 0, UINT8_MAX << 8 * MEAN_BYTE}};
#pragma unroll
        for (int channel = 0; channel < Channels; channel++) {
            const uint32_t sum = totals.at(channel, quad, work.last_places[index]) -
                                 totals.at(channel, quad, work.earlier_places[index]);
            levels.at[channel] = __umulhi(sum + work.half, work.multiplier);
        }
        const auto mean = [&](int channel) { return levels.at[channel] >> 8 * MEAN_BYTE; };
        means.at[index] = Channels == 4 ? pixel_of_means({{mean(0), mean(1), mean(2), mean(3)}},
                                                         work.settings.unpremultiply)
                                        : gather_bytes(levels, MEAN_BYTE);
    }
    return means;
}

template <int Channels>
FSC_DEVICE void store_means(const BoxWork &work, int x, int y, Quad means)
{
    if (x < work.plain_width) {
        write(work.frames.pixels + y * work.frames.stride + x * 4, words_of(means));
    } else {
        store_quad<Channels == 4 ? Alpha::Given : Alpha::Kept>(work.frames, recomputed(x), y,
                                                               means);
    }
}

template <int Channels>
__global__ __launch_bounds__(THREADS, RESIDENT_BLOCKS) void running_box(const BoxWork work)
{
    __shared__ Totals<Channels> totals;
    const int radius = work.settings.radius;
    const int left = blockIdx.x * work.tile_width;
    const int right = min(left + work.tile_width, work.frames.source.width);
    const int top = blockIdx.y * work.tile_height;
    const int bottom = min(top + work.tile_height, work.frames.source.height);
    // Threads past the halo sum what they like.
    const int own_x = left - work.margin + 4 * QUADS * threadIdx.x;
    const int x = own_x < right + radius ? own_x : left;
    const bool weighted = Channels == 4 && work.settings.premultiply;
    const ColumnReader<QUADS> reader(work.frames.source, x);

    Quad entering[QUADS];
    Quad leaving[QUADS];
    reader.load<1>(top + radius, entering);
    reader.load<1>(top - radius - 1, leaving);
    wait_for_earlier_launch();
    Quad window[2 * QUADS];
    load_quads<2, QUADS, 4>(work.windows, x, 2 * blockIdx.y, window);
    ColumnSums sums[QUADS];
#pragma unroll
    for (int index = 0; index < QUADS; index++) {
        sums[index] = {window[2 * index], window[2 * index + 1]};
    }
#pragma unroll 1
    for (int y = top; y < bottom; y++) {
        reader.finish(entering);
        reader.finish(leaving);
#pragma unroll
        for (int index = 0; index < QUADS; index++) {
            ColumnSums change = ColumnSums::of(entering[index], weighted);
            change.add<MINUS>(ColumnSums::of(leaving[index], weighted));
            sums[index].add(change);
        }
        // The next rows load while this one is scanned.
        if (y + 1 < bottom) {
            reader.load<1>(y + radius + 1, entering);
            reader.load<1>(y - radius, leaving);
        }
        totals.scan(sums);
#pragma unroll
        for (int turn = 0; turn < QUADS; turn++) {
            const int quad = turn * blockDim.x + threadIdx.x;
            if (left + 4 * quad < right) {
                store_means<Channels>(work, left + 4 * quad, y, find_means(work, totals, quad));
            }
        }
    }
}

fsc_plane window_plane(int width, int height, int tile_height)
{
    return {nullptr, round_up(width, LANES) * 4, width, 2 * divide_up(height, tile_height), 4};
}

template <int Channels>
cudaError_t launch_first_windows(const fsc_cuda_job *job, const BoxWork &work)
{
    const int tiles = work.windows.height / 2;
    const int down = divide_up(tiles, MOST_GROUPS - work.whole_groups);
    const dim3 block(STRIP_QUADS,
                     round_up(divide_up(tiles, down) + work.whole_groups, GROUPS_AT_ONCE));
    return launch_batch(first_windows<Channels>, job,
                        dim3(divide_up(work.windows.width, 4 * STRIP_QUADS), down), block,
                        2 * block.x * block.y * sizeof(ColumnSums), work);
}

template <int Channels>
cudaError_t launch_sums(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_box_settings>(job);
    const int side = 2 * settings.radius + 1;
    const int width = job->job.source.width;
    const int height = job->job.source.height;
    BoxWork work = {frames_of(job, settings.border), settings};
    work.margin = round_up(settings.radius + 1, 4 * QUADS);
    work.plain_width =
        work.frames.aligned && fsc_point_is_identity(job->job.after) ? width & ~3 : 0;
    for (int index = 0; index < 4; index++) {
        work.last_places[index] = place_of(work.margin + index + settings.radius);
        work.earlier_places[index] = place_of(work.margin + index - settings.radius - 1);
    }
    work.half = side * side / 2;
    work.multiplier = (uint64_t{1} << (32 + 8 * MEAN_BYTE)) / (side * side) + 1;
    const int across = divide_up(width, SPAN - 2 * work.margin);
    const int down = std::max(1, blocks_for_a_frame(job, RESIDENT_BLOCKS) / across);
    work.tile_width = round_up(divide_up(width, across), 4 * QUADS);
    const int threads = round_up((work.tile_width + 2 * work.margin) / (4 * QUADS), LANES);
    work.tile_height = std::max(divide_up(height, down), SHORTEST_TILE);
    work.whole_groups = side / work.tile_height;
    work.more_rows = side % work.tile_height;
    work.windows = source_of(in_workspace(job, window_plane(width, height, work.tile_height)),
                             settings.border);

    const cudaError_t result = launch_first_windows<Channels>(job, work);
    const dim3 grid(across, divide_up(height, work.tile_height), job->job.destination.frames);
    return result != cudaSuccess
               ? result
               : launch_early(running_box<Channels>, grid, dim3(threads), job->stream, work);
}

} // namespace

size_t running_box_workspace(int width, int height)
{
    const fsc_plane windows = window_plane(width, height, SHORTEST_TILE);
    return windows.stride * windows.height;
}

int launch_running_box(const fsc_cuda_job *job)
{
    return job->job.opaque ? launch_sums<3>(job) : launch_sums<4>(job);
}
