// The median up to radius 4. Sorting networks work on two samples to a register, and each sorted
// row serves all the windows that hold it.
#include "kernels/median/large.h"

#include <pair_minimum.cuh>

#include "kernels/common/strip.cuh"
#include "kernels/median/column.cuh"
#include "kernels/median/settings.h"

namespace
{

// Radius 1 is a strip. As in morphology/lines.cuh, only the high byte of each half of a register
// counts. A quad makes six streams of work: R and B of each pixel, and G of two pairs of pixels.
constexpr int ROWS = 4;
constexpr int STREAMS = 6;

FSC_DEVICE void sort_row(const Quad &quad, Run<3> (&sorted)[STREAMS])
{
    const uint32_t pixels[6] = {
        from_left(quad.at[3]), quad.at[0], quad.at[1], quad.at[2], quad.at[3],
        from_right(quad.at[0])};
    uint32_t greens[4];
#pragma unroll
    for (int index = 0; index < 4; index++) {
        sorted[index] =
            sort_three(pixels[index] << 8, pixels[index + 1] << 8, pixels[index + 2] << 8);
        greens[index] = low_halves(pixels[index], pixels[index + 2]);
    }
    sorted[4] = sort_three(greens[0], greens[1], greens[2]);
    sorted[5] = sort_three(greens[1], greens[2], greens[3]);
}

// The pixel whose R and B are one stream's, and whose G is the low or high half of another.
FSC_DEVICE uint32_t join_streams(uint32_t red_blue, uint32_t greens, bool high)
{
    return __byte_perm(red_blue, greens, high ? 0x371 : 0x351);
}

__global__ __launch_bounds__(STRIP_THREADS) void median_of_strip(const Frames frames)
{
    const Strip strip(ROWS, 1);
    Quad quads[ROWS + 2];
    load_quads<ROWS + 2>(frames.source, strip.x, strip.y - 1, quads);
    Run<3> sorted[ROWS + 2][STREAMS];
    sort_row(quads[0], sorted[0]);
    sort_row(quads[1], sorted[1]);
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        sort_row(quads[row + 2], sorted[row + 2]);
        const auto median = [&](int stream) {
            return median_of_nine(sorted[row][stream], sorted[row + 1][stream],
                                  sorted[row + 2][stream]);
        };
        Quad result;
#pragma unroll
        for (int index = 0; index < 4; index++) {
            result.at[index] = join_streams(median(index), median(4 + index % 2), index >= 2);
        }
        if (strip.stores) {
            store_quad(frames, strip.x, strip.y + row, result);
        }
    }
}

// Radii 2 to 4. Shared memory holds a plane of the tile for each channel, in which a word pairs two
// pixels a warp apart. A warp takes a plane, and each lane walks down a column of it, leaving the
// medians in the rows that are done with.
constexpr int TILE_HEIGHT = 32;
constexpr int TILE_MARGIN = LARGEST_NETWORK_RADIUS;
constexpr int TILE_WORDS = LANES + 2 * TILE_MARGIN;
constexpr int TILE_QUADS = TILE_WORDS / 4;

__host__ __device__ constexpr int plane_quads(int radius)
{
    return (TILE_HEIGHT + 2 * radius) * TILE_QUADS;
}

// One channel of two pixels, each filling a half of the word.
FSC_DEVICE uint32_t pair_channel(uint32_t first, uint32_t second, uint32_t channel)
{
    return __byte_perm(first, second, 0x4400 + 0x1111 * channel);
}

// The two pixels again, from a pair in each channel. Their alpha is arbitrary.
FSC_DEVICE void split_pairs(uint32_t reds, uint32_t greens, uint32_t blues, uint32_t &first,
                            uint32_t &second)
{
    const uint32_t reds_and_greens = __byte_perm(reds, greens, 0x6240);
    first = __byte_perm(reds_and_greens, blues, 0x410);
    second = __byte_perm(reds_and_greens, blues, 0x632);
}

template <int Radius>
FSC_DEVICE void load_planes(const Source &source, int left, int top, uint4 *planes)
{
    constexpr int rows = 2;
    for (int item = threadIdx.y * LANES + threadIdx.x; item < plane_quads(Radius) / rows;
         item += blockDim.y * LANES) {
        const int column = item % TILE_QUADS;
        const int row = item / TILE_QUADS * rows;
        Quad quads[2 * rows];
        load_quads<rows, 2, LANES>(source, left - TILE_MARGIN + 4 * column, top - Radius + row,
                                   quads);
        for (uint32_t channel = 0; channel < blockDim.y; channel++) {
#pragma unroll
            for (int line = 0; line < rows; line++) {
                Quad paired;
#pragma unroll
                for (int index = 0; index < 4; index++) {
                    paired.at[index] =
                        pair_channel(quads[line].at[index], quads[rows + line].at[index], channel);
                }
                planes[channel * plane_quads(Radius) + (row + line) * TILE_QUADS + column] =
                    words_of(paired);
            }
        }
    }
}

template <int Radius>
FSC_DEVICE void store_planes(const Frames &frames, int left, int top, const uint4 *planes)
{
    constexpr int across = LANES / 4;
    const int next_plane = blockDim.y == 1 ? 0 : plane_quads(Radius); // a lone one fills all three
    for (int item = threadIdx.y * LANES + threadIdx.x; item < TILE_HEIGHT * across;
         item += blockDim.y * LANES) {
        const uint4 *first = planes + item / across * TILE_QUADS + item % across;
        const Quad red = quad_of(first[0]);
        const Quad green = quad_of(first[next_plane]);
        const Quad blue = quad_of(first[2 * next_plane]);
        Quad halves[2];
#pragma unroll
        for (int index = 0; index < 4; index++) {
            split_pairs(red.at[index], green.at[index], blue.at[index], halves[0].at[index],
                        halves[1].at[index]);
        }
        store_quads<Alpha::Kept, 1, 2, LANES>(frames, left + item % across * 4, top + item / across,
                                              halves);
    }
}

// On a multiprocessor. At radius 4 a few spilled registers cost less than a block would.
template <int Radius>
constexpr int TILE_BLOCKS = (Radius == 2 ? 10 : (Radius == 3 ? 5 : 4)) / (HAS_PAIR_MINIMUM ? 1 : 2);

template <int Radius>
__global__ __launch_bounds__(3 * LANES,
                             TILE_BLOCKS<Radius>) void median_of_tile(const Frames frames)
{
    uint4 *planes = dynamic_shared();
    const int left = blockIdx.x * 2 * LANES;
    const int top = blockIdx.y * TILE_HEIGHT;
    load_planes<Radius>(frames.source, left, top, planes);
    __syncthreads();
    uint32_t *words =
        reinterpret_cast<uint32_t *>(planes + threadIdx.y * plane_quads(Radius)) + threadIdx.x;
    Column<Radius, TILE_WORDS, Halves> windows = {words + TILE_MARGIN - Radius};
#pragma unroll 1
    for (int row = windows.FIRST_TOP; row < TILE_HEIGHT; row += COLUMN_STEP) {
        windows.advance(row);
        if (row >= 0) {
            uint32_t medians[COLUMN_STEP];
            windows.find_medians(medians);
            __syncwarp();
#pragma unroll
            for (int index = 0; index < COLUMN_STEP; index++) {
                words[(row + index) * TILE_WORDS] = medians[index];
            }
        }
    }
    __syncthreads();
    store_planes<Radius>(frames, left, top, planes);
}

int launch_median(const fsc_cuda_job *job)
{
    const int radius = settings_of<fsc_median_settings>(job).radius;
    if (radius == 1) {
        return launch_strips(median_of_strip, job, ROWS, 1, frames_of(job));
    }
    if (radius > LARGEST_NETWORK_RADIUS ||
        (radius >= SMALLEST_PLANE_RADIUS &&
         !has_pair_minimum(median_of_tile<LARGEST_NETWORK_RADIUS>))) {
        return radius <= LARGEST_PLANE_RADIUS ? launch_plane_median(job, radius)
                                              : launch_histogram_median(job, radius);
    }
    void (*const kernels[])(Frames) = {median_of_tile<2>, median_of_tile<3>, median_of_tile<4>};
    const fsc_plane &plane = job->job.source;
    const int channels = job->job.grey ? 1 : 3;
    return launch_batch(
        kernels[radius - 2], job,
        dim3(divide_up(plane.width, 2 * LANES), divide_up(plane.height, TILE_HEIGHT)),
        dim3(LANES, channels), channels * plane_quads(radius) * sizeof(uint4), frames_of(job));
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_median_cuda = {launch_median};
