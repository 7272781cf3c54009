// The median up to radius 3. Sorting networks work on two samples to a register, and each sorted
// row serves all the windows that hold it.
#include "kernels/median/large.h"

#include "kernels/common/strip.cuh"
#include "kernels/median/settings.h"
#include "kernels/median/sorting.cuh"

namespace
{

// Radius 1 is a strip. As in morphology.cu, only the high byte of each half of a register counts.
// A quad makes six streams of work: R and B of each pixel, and G of two pairs of pixels.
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
        greens[index] = __byte_perm(pixels[index], pixels[index + 2], 0x5410);
    }
    sorted[4] = sort_three(greens[0], greens[1], greens[2]);
    sorted[5] = sort_three(greens[1], greens[2], greens[3]);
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
            result.at[index] =
                __byte_perm(median(index), median(4 + index % 2), index < 2 ? 0x351 : 0x371);
        }
        if (strip.stores) {
            store_quad(frames, strip.x, strip.y + row, result);
        }
    }
}

// Radii 2 and 3. Shared memory holds the tile one channel at a time, each word pairing two pixels a
// warp apart. A thread walks down a column.
constexpr int COLUMN_ROWS = 8;
constexpr int TILE_WARPS = 4;
constexpr int TILE_HEIGHT = COLUMN_ROWS * TILE_WARPS;
constexpr int TILE_MARGIN = 4;
constexpr int TILE_WORDS = LANES + 2 * TILE_MARGIN;

struct MedianWork {
    Frames frames;
    int channels; // 1 if the frame is grey
};

template <int Radius>
__global__ __launch_bounds__(TILE_WARPS *LANES) void median_of_tile(const MedianWork work)
{
    constexpr int height = TILE_HEIGHT + 2 * Radius;
    constexpr int across = TILE_WORDS / 4;
    __shared__ uint4 planes[3][height * across];
    const int left = blockIdx.x * 2 * LANES;
    const int top = blockIdx.y * TILE_HEIGHT;
    for (int item = threadIdx.y * LANES + threadIdx.x; item < height * across;
         item += TILE_WARPS * LANES) {
        Quad halves[2];
        load_quads<1, 2, LANES>(work.frames.source, left - TILE_MARGIN + item % across * 4,
                                top - Radius + item / across, halves);
#pragma unroll
        for (int channel = 0; channel < 3; channel++) {
            Quad paired;
#pragma unroll
            for (int index = 0; index < 4; index++) {
                paired.at[index] = __byte_perm(halves[0].at[index], halves[1].at[index],
                                               0x4400 + 0x1111 * channel);
            }
            planes[channel][item] = words_of(paired);
        }
    }
    __syncthreads();

    const int corner = threadIdx.y * COLUMN_ROWS * TILE_WORDS + threadIdx.x + TILE_MARGIN - Radius;
    uint32_t pixels[2][COLUMN_ROWS] = {};
#pragma unroll 1
    for (int channel = work.channels - 1; channel >= 0; channel--) {
        uint32_t medians[COLUMN_ROWS];
        medians_of_column<Radius, TILE_WORDS, Halves>(
            reinterpret_cast<uint32_t *>(planes[channel]) + corner, medians);
#pragma unroll
        for (int row = 0; row < COLUMN_ROWS; row++) {
            // Each channel pushes the earlier ones up; a lone one fills all three.
            const uint32_t push = work.channels == 1 ? 0x4444 : 0x2104;
            pixels[0][row] = __byte_perm(pixels[0][row], medians[row], push);
            pixels[1][row] = __byte_perm(pixels[1][row], medians[row] >> 16, push);
        }
    }
#pragma unroll
    for (int index = 0; index < 2 * COLUMN_ROWS; index++) {
        store_pixel(work.frames, left + index % 2 * LANES + threadIdx.x,
                    top + threadIdx.y * COLUMN_ROWS + index / 2, pixels[index % 2][index / 2]);
    }
}

int launch_median(const fsc_cuda_job *job)
{
    const int radius = settings_of<fsc_median_settings>(job).radius;
    const MedianWork work = {frames_of(job), job->job.grey ? 1 : 3};
    const int width = job->job.source.width;
    const int height = job->job.source.height;
    if (radius == 1) {
        return launch_strips(median_of_strip, job, ROWS, 1, work.frames);
    }
    if (radius <= LARGEST_NETWORK_RADIUS) {
        return launch(radius == 2 ? median_of_tile<2> : median_of_tile<3>,
                      dim3(divide_up(width, 2 * LANES), divide_up(height, TILE_HEIGHT)),
                      dim3(LANES, TILE_WARPS), 0, job->stream, work);
    }
    return radius <= LARGEST_PLANE_RADIUS ? launch_plane_median(job, radius)
                                          : launch_histogram_median(job, radius);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_median_cuda = {launch_median, nullptr};
