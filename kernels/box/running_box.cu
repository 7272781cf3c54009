// Box by running sums, at a cost that does not grow with the radius.
//
// A block owns a tile. Column sums run down it, eight columns to a thread, adding the row that
// enters and dropping the one that leaves. Each row of sums is prefix-summed across the block, and
// two totals give a pixel. Filling the device takes short tiles, whose first window would cost more
// than all their rows, so an earlier launch sums the frame in groups of a tile's height.
#include "kernels/box/running_box.h"

#include <algorithm>

#include "kernels/box/column_sums.cuh"
#include "kernels/box/settings.h"
#include "kernels/common/strip.cuh"

namespace
{

constexpr int WARPS = 9; // at most: two tiles then span a 4K frame at any radius
constexpr int THREADS = WARPS * LANES;
constexpr int RESIDENT_BLOCKS = 2;
constexpr int QUADS = 2;                  // of each thread
constexpr int SPAN = 4 * QUADS * THREADS; // of a tile with its halo
constexpr int SHORTEST_TILE = 8;
constexpr int BATCH = 4; // rows that are loaded at once, to sum a first window

// The mean is byte 1 of a multiply-high by 2^40 / area + 1, which fits 32 bits for an area over
// 256. The product is over by less than 256 * area / 2^40, which is under 1 / area, so it is exact.
constexpr int MEAN_BYTE = 1;

struct BoxWork {
    Frames frames;
    fsc_box_settings settings;
    // Group g starts at row g * tile_height - radius, and its ColumnSums are rows 2g and 2g + 1.
    Source groups;
    int whole_groups; // in a window
    int margin;       // columns of halo on each side
    int tile_width;
    int tile_height;
    uint32_t half;
    uint32_t multiplier;
};

template <int Channels, int Rows, int Across>
FSC_DEVICE void load_weighted(const BoxWork &work, int x, int y, Quad (&quads)[Rows * Across])
{
    load_quads<Rows, Across, 4>(work.frames.source, x, y, quads);
    if (Channels == 4 && work.settings.premultiply) {
        premultiply(quads);
    }
}

template <int Channels, int Rows, int Across>
FSC_DEVICE void add_rows(const BoxWork &work, int x, int top, int count, ColumnSums (&sums)[Across])
{
#pragma unroll 1
    for (int done = 0; done < count; done += Rows) {
        Quad quads[Rows * Across];
        load_weighted<Channels, Rows, Across>(work, x, top + done, quads);
#pragma unroll
        for (int index = 0; index < Rows * Across; index++) {
            if (done + index % Rows < count) {
                sums[index / Rows].template add<PLUS>(quads[index]);
            }
        }
    }
}

template <int Channels>
__global__ __launch_bounds__(STRIP_THREADS) void sum_groups(const BoxWork work)
{
    const Strip strip(1, 0);
    if (strip.x >= work.groups.width || 2 * strip.y >= work.groups.height) {
        return;
    }
    ColumnSums sums[1] = {};
    add_rows<Channels, 6>(work, strip.x, strip.y * work.tile_height - work.settings.radius,
                          work.tile_height, sums);
    uint8_t *address = const_cast<uint8_t *>(work.groups.pixels.get()) +
                       2 * strip.y * work.groups.stride + strip.x * 4;
    write(address, words_of(sums[0].red_blue));
    write(address + work.groups.stride, words_of(sums[0].green_alpha));
}

// Sums the window about the tile's first row.
template <int Channels>
FSC_DEVICE void start_sums(const BoxWork &work, int x, ColumnSums (&sums)[QUADS])
{
#pragma unroll 1
    for (int done = 0; done < work.whole_groups; done += BATCH / 2) {
        Quad quads[BATCH * QUADS];
        load_quads<BATCH, QUADS, 4>(work.groups, x, 2 * (blockIdx.y + done), quads);
#pragma unroll
        for (int index = 0; index < BATCH * QUADS; index += 2) {
            if (done + index % BATCH / 2 < work.whole_groups) {
                sums[index / BATCH].add({quads[index], quads[index + 1]});
            }
        }
    }
    const int radius = work.settings.radius;
    const int summed = work.whole_groups * work.tile_height;
    add_rows<Channels, BATCH>(work, x, blockIdx.y * work.tile_height - radius + summed,
                              2 * radius + 1 - summed, sums);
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

    // At `shift` columns from the start of a quad.
    FSC_DEVICE uint32_t at(int channel, int quad, unsigned shift) const
    {
        return reinterpret_cast<const uint32_t *>(of_columns[channel][shift % 4])[quad + shift / 4];
    }
};

template <int Channels>
FSC_DEVICE Quad find_means(const BoxWork &work, const Totals<Channels> &totals, int quad)
{
    const int radius = work.settings.radius;
    Quad means;
#pragma unroll
    for (int index = 0; index < 4; index++) {
        Quad levels = {};
#pragma unroll
        for (int channel = 0; channel < Channels; channel++) {
            const uint32_t sum = totals.at(channel, quad, work.margin + index + radius) -
                                 totals.at(channel, quad, work.margin + index - radius - 1);
            levels.at[channel] = __umulhi(sum + work.half, work.multiplier);
        }
        means.at[index] = gather_bytes(levels, MEAN_BYTE);
    }
    return means;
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
    const int x = left - work.margin + 4 * QUADS * threadIdx.x;
    const bool feeds = x < right + radius;

    ColumnSums sums[QUADS] = {};
    if (feeds) {
        start_sums<Channels>(work, x, sums);
    }
#pragma unroll 1
    for (int y = top; y < bottom; y++) {
        // The next rows load while this one is scanned. Threads past the halo sum what they like.
        Quad entering[QUADS];
        Quad leaving[QUADS];
        load_weighted<Channels, 1, QUADS>(work, feeds ? x : left, y + radius + 1, entering);
        load_weighted<Channels, 1, QUADS>(work, feeds ? x : left, y - radius, leaving);
        totals.scan(sums);
#pragma unroll
        for (int turn = 0; turn < QUADS; turn++) {
            const int quad = turn * blockDim.x + threadIdx.x;
            if (left + 4 * quad < right) {
                Quad means[1] = {find_means(work, totals, quad)};
                if (Channels == 4 && work.settings.unpremultiply) {
                    unpremultiply(means);
                }
                store_quads<Channels == 4 ? Alpha::Given : Alpha::Kept, 1, 1, 0>(
                    work.frames, left + 4 * quad, y, means);
            }
        }
#pragma unroll
        for (int index = 0; index < QUADS; index++) {
            sums[index].template add<PLUS>(entering[index]);
            sums[index].template add<MINUS>(leaving[index]);
        }
    }
}

fsc_plane group_plane(int radius, int width, int height, int tile_height, void *workspace)
{
    const int groups = divide_up(height, tile_height) + (2 * radius + 1) / tile_height;
    return {static_cast<uint8_t *>(workspace), round_up(width, LANES) * 4, width, 2 * groups, 4};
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
    work.half = side * side / 2;
    work.multiplier = (uint64_t{1} << (32 + 8 * MEAN_BYTE)) / (side * side) + 1;
    const int across = divide_up(width, SPAN - 2 * work.margin);
    const int down = std::max(1, job->multiprocessors * RESIDENT_BLOCKS / across);
    work.tile_width = round_up(divide_up(width, across), 4 * QUADS);
    const int threads = round_up((work.tile_width + 2 * work.margin) / (4 * QUADS), LANES);
    work.tile_height = std::max(divide_up(height, down), SHORTEST_TILE);
    work.whole_groups = side / work.tile_height;
    work.groups =
        source_of(group_plane(settings.radius, width, height, work.tile_height, job->workspace),
                  settings.border);

    cudaError_t result = cudaSuccess;
    if (work.whole_groups > 0) {
        const dim3 grid(divide_up(width, strip_width(0)),
                        divide_up(work.groups.height / 2, STRIP_WARPS));
        result = launch(sum_groups<Channels>, grid, dim3(LANES, STRIP_WARPS), 0, job->stream, work);
    }
    return result != cudaSuccess
               ? result
               : launch(running_box<Channels>, dim3(across, divide_up(height, work.tile_height)),
                        dim3(threads), 0, job->stream, work);
}

} // namespace

size_t running_box_workspace(int radius, int width, int height)
{
    const fsc_plane groups = group_plane(radius, width, height, SHORTEST_TILE, nullptr);
    return groups.stride * groups.height;
}

int launch_running_box(const fsc_cuda_job *job)
{
    return job->job.opaque ? launch_sums<3>(job) : launch_sums<4>(job);
}
