// Box by running sums, at a cost that does not grow with the radius; small boxes and the adaptive
// threshold are quicker on the separable kernel.
//
// A block owns a tile. Column sums run down it, two 16-bit sums to a register, adding the row that
// enters and dropping the one that leaves. Each row of sums is prefix-summed across the block, and
// two reads give a pixel. Filling the device takes short tiles, whose first window would cost more
// than all their rows, so an earlier launch sums the frame in groups of rows for them to start from.
#include <algorithm>

#include "separable.h"
#include "strip.cuh"

namespace
{

constexpr int GROUP = 16; // rows
constexpr int WARPS = 8;
constexpr int THREADS = WARPS * LANES;
constexpr int TILE_WIDTH = 4 * THREADS; // with its halo
constexpr int PAIR = 2;                 // rows between two barriers

struct BoxWork {
    Frames frames;
    fsc_box_settings settings;
    // Group g starts at row g * GROUP - radius, and is rows 2g and 2g + 1 here: see ColumnSums.
    Source groups;
    int margin; // columns of halo on each side
    int tile_width;
    int tile_height;
    fsc_divider divider;
};

struct ColumnSums {
    Quad red_blue;
    Quad green_alpha;

    template <uint32_t Sign> FSC_DEVICE void add(const Quad &pixels)
    {
#pragma unroll
        for (int index = 0; index < 4; index++) {
            red_blue.at[index] += Sign * (pixels.at[index] & 0x00FF00FF);
            green_alpha.at[index] += Sign * __byte_perm(pixels.at[index], 0, 0x4341);
        }
    }

    FSC_DEVICE uint32_t channel(int channel, int index) const
    {
        const uint32_t pair = channel % 2 ? green_alpha.at[index] : red_blue.at[index];
        return channel < 2 ? pair & 0xFFFF : pair >> 16;
    }
};

template <int Channels, int Rows>
FSC_DEVICE void load_weighted(const BoxWork &work, int x, int y, Quad (&quads)[Rows])
{
    load_quads<Rows>(work.frames.source, x, y, quads);
    if (Channels == 4 && work.settings.premultiply) {
#pragma unroll
        for (int index = 0; index < 4 * Rows; index++) {
            quads[index / 4].at[index % 4] = premultiply(quads[index / 4].at[index % 4]);
        }
    }
}

template <int Channels, int Rows>
FSC_DEVICE void add_rows(const BoxWork &work, int x, int y, ColumnSums &sums)
{
    Quad quads[Rows];
    load_weighted<Channels>(work, x, y, quads);
#pragma unroll
    for (const Quad &quad : quads) {
        sums.add<PLUS>(quad);
    }
}

template <int Channels>
__global__ __launch_bounds__(STRIP_THREADS) void sum_groups(const BoxWork work)
{
    const Strip strip(1, 0);
    if (strip.x >= work.groups.width || 2 * strip.y >= work.groups.height) {
        return;
    }
    ColumnSums sums = {};
#pragma unroll 1
    for (int row = 0; row < GROUP; row += GROUP / 2) {
        add_rows<Channels, GROUP / 2>(work, strip.x, strip.y * GROUP + row - work.settings.radius,
                                      sums);
    }
    uint8_t *address =
        const_cast<uint8_t *>(work.groups.pixels) + 2 * strip.y * work.groups.stride + strip.x * 4;
    write(address, words_of(sums.red_blue));
    write(address + work.groups.stride, words_of(sums.green_alpha));
}

// The sums of all but the last row of the window about row `top`.
template <int Channels> FSC_DEVICE ColumnSums first_window(const BoxWork &work, int x, int top)
{
    constexpr int batch = 4;
    const int radius = work.settings.radius;
    const int whole_groups = 2 * radius / GROUP;
    ColumnSums sums = {};
    for (int group = 0; group < whole_groups; group += batch) {
        Quad quads[2 * batch];
        load_quads<2 * batch>(work.groups, x, 2 * (top / GROUP + group), quads);
#pragma unroll
        for (int index = 0; index < 4 * batch; index++) {
            if (group + index / 4 < whole_groups) {
                sums.red_blue.at[index % 4] += quads[index / 4 * 2].at[index % 4];
                sums.green_alpha.at[index % 4] += quads[index / 4 * 2 + 1].at[index % 4];
            }
        }
    }
    for (int row = whole_groups * GROUP; row < 2 * radius; row += PAIR) {
        add_rows<Channels, PAIR>(work, x, top - radius + row, sums);
    }
    return sums;
}

// Turns each thread's four sums into the block's running totals along the row, in `prefixes`.
template <int Lines>
FSC_DEVICE void scan_lines(Quad (&lines)[Lines], uint32_t (&totals)[Lines][WARPS],
                           uint4 (&prefixes)[Lines][THREADS])
{
    const int lane = threadIdx.x % LANES;
    const int warp = threadIdx.x / LANES;
    uint32_t before[Lines];
#pragma unroll
    for (int line = 0; line < Lines; line++) {
        uint32_t *sums = lines[line].at;
        sums[1] += sums[0];
        sums[2] += sums[1];
        sums[3] += sums[2];
        const uint32_t through = warp_prefix(sums[3], lane);
        before[line] = through - sums[3];
        if (lane == LANES - 1) {
            totals[line][warp] = through;
        }
    }
    __syncthreads();
#pragma unroll
    for (int line = 0; line < Lines; line++) {
        const uint32_t start = before[line] + warp_total(lane < warp ? totals[line][lane] : 0);
        const uint32_t *sums = lines[line].at;
        prefixes[line][threadIdx.x] =
            make_uint4(start + sums[0], start + sums[1], start + sums[2], start + sums[3]);
    }
    __syncthreads();
}

template <int Channels>
FSC_DEVICE uint32_t mean_at(const BoxWork &work, const uint4 (*prefixes)[THREADS], int column)
{
    const int radius = work.settings.radius;
    const uint32_t half = 2 * radius * (radius + 1);
    uint32_t pixel = 0;
#pragma unroll
    for (int channel = 0; channel < Channels; channel++) {
        const uint32_t *totals = reinterpret_cast<const uint32_t *>(prefixes[channel]) + column;
        const uint32_t sum = totals[radius] - totals[-radius - 1] + half;
        pixel += __umulhi(sum, work.divider.multiplier) >> work.divider.shift << 8 * channel;
    }
    return Channels == 4 && work.settings.unpremultiply ? unpremultiply(pixel) : pixel;
}

template <int Channels> __global__ __launch_bounds__(THREADS, 4) void running_box(const BoxWork work)
{
    __shared__ uint32_t totals[PAIR * Channels][WARPS];
    __shared__ uint4 prefixes[PAIR * Channels][THREADS];
    constexpr Alpha alpha = Channels == 4 ? Alpha::Given : Alpha::Kept;
    const int left = blockIdx.x * work.tile_width;
    const int top = blockIdx.y * work.tile_height;
    const int bottom = min(top + work.tile_height, work.frames.source.height);
    const int x = left - work.margin + 4 * threadIdx.x;
    const bool feeds = x < min(left + work.tile_width, work.frames.source.width) + work.margin;

    ColumnSums sums = feeds ? first_window<Channels>(work, x, top) : ColumnSums{};
    for (int y = top; y < bottom; y += PAIR) {
        Quad entering[PAIR] = {};
        Quad leaving[PAIR] = {};
        if (feeds) {
            load_weighted<Channels>(work, x, y + work.settings.radius, entering);
            load_weighted<Channels>(work, x, y - work.settings.radius, leaving);
        }
        Quad lines[PAIR * Channels];
#pragma unroll
        for (int row = 0; row < PAIR; row++) {
            sums.add<PLUS>(entering[row]);
#pragma unroll
            for (int index = 0; index < 4 * Channels; index++) {
                lines[row * Channels + index / 4].at[index % 4] = sums.channel(index / 4, index % 4);
            }
            sums.add<MINUS>(leaving[row]);
        }
        scan_lines(lines, totals, prefixes);
        for (int column = threadIdx.x; column < work.tile_width; column += THREADS) {
#pragma unroll
            for (int row = 0; row < PAIR; row++) {
                store_pixel<alpha>(
                    work.frames, left + column, y + row,
                    mean_at<Channels>(work, prefixes + row * Channels, work.margin + column));
            }
        }
    }
}

bool runs_sums(const fsc_box_settings &settings)
{
    return settings.radius > tune("BOX_SEPARABLE", 24);
}

fsc_plane group_plane(const fsc_box_settings &settings, int width, int height, void *workspace)
{
    const int groups = divide_up(height, GROUP) + 2 * settings.radius / GROUP;
    return {static_cast<uint8_t *>(workspace), round_up(width, LANES) * 4, width, 2 * groups, 4};
}

size_t box_workspace(const void *opaque_settings, int width, int height)
{
    const auto &settings = *static_cast<const fsc_box_settings *>(opaque_settings);
    const fsc_plane groups = group_plane(settings, width, height, nullptr);
    return runs_sums(settings) ? groups.stride * groups.height : 0;
}

template <int Channels> cudaError_t launch_sums(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_box_settings>(job);
    const int width = job->job.source.width;
    const int height = job->job.source.height;
    BoxWork work = {frames_of(job, settings.border), settings};
    work.groups = source_of(group_plane(settings, width, height, job->workspace), settings.border);
    work.margin = round_up(settings.radius + 1, 4);
    work.divider = fsc_divider_for((2 * settings.radius + 1) * (2 * settings.radius + 1));
    const int across = divide_up(width, (TILE_WIDTH - 2 * work.margin) / 8 * 8);
    work.tile_width = round_up(divide_up(width, across), 8);
    const int capacity = job->multiprocessors * resident_blocks(running_box<Channels>, THREADS, 0);
    work.tile_height = tune("BOX_HEIGHT", round_up(divide_up(height, std::max(1, capacity / across)), GROUP));

    const dim3 group_grid(divide_up(width, strip_width(0)),
                          divide_up(work.groups.height / 2, STRIP_WARPS));
    const cudaError_t result = launch(sum_groups<Channels>, group_grid, dim3(LANES, STRIP_WARPS), 0,
                                      job->stream, work);
    return result != cudaSuccess
               ? result
               : launch(running_box<Channels>, dim3(across, divide_up(height, work.tile_height)),
                        dim3(THREADS), 0, job->stream, work);
}

int launch_box(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_box_settings>(job);
    if (runs_sums(settings)) {
        return job->job.opaque ? launch_sums<3>(job) : launch_sums<4>(job);
    }
    Separable filter = {};
    filter.radius = settings.radius;
    filter.border = settings.border;
    filter.premultiply = settings.premultiply;
    filter.unpremultiply = settings.unpremultiply;
    return launch_separable(job, filter);
}

int launch_adaptive(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_adaptive_settings>(job);
    Separable filter = {};
    filter.radius = settings.radius;
    filter.border = FSC_BORDER_REPLICATE;
    filter.finish = Finish::Threshold;
    filter.offset = settings.offset;
    return launch_separable(job, filter);
}

} // namespace

extern "C" const fsc_kernel fsc_box_kernel = {launch_box, box_workspace};
extern "C" const fsc_kernel fsc_adaptive_kernel = {launch_adaptive, nullptr};
