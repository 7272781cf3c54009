// Convolution, as a tile. A thread filters two quads, one above the other, so that each sample is
// read and converted once for all the sums that take it.
#include "kernels/common/tile.cuh"
#include "kernels/convolve/settings.h"

namespace
{

constexpr int ROWS = 2;
constexpr int QUADS_ACROSS = 16;
constexpr int THREADS_DOWN = 16;
constexpr int TILE_WIDTH = 4 * QUADS_ACROSS;
constexpr int TILE_HEIGHT = ROWS * THREADS_DOWN;

struct ConvolveWork {
    Frames frames;
    fsc_convolve_settings settings;
};

template <int Columns>
FSC_DEVICE void add_row(const float (&levels)[Columns + 3][3], const float *taps,
                        float (&sums)[4][3])
{
#pragma unroll
    for (int column = 0; column < Columns; column++) {
#pragma unroll
        for (int index = 0; index < 12; index++) {
            float &sum = sums[index / 3][index % 3];
            sum = fmaf(levels[column + index / 3][index % 3], taps[column], sum);
        }
    }
}

FSC_DEVICE uint32_t clamp_sum(float sum)
{
    return round_in_low_byte(fminf(fmaxf(sum, 0), 255));
}

template <int Columns>
__global__ __launch_bounds__(QUADS_ACROSS *THREADS_DOWN) void convolve(const ConvolveWork work)
{
    constexpr int margin = round_up(Columns / 2, 4);
    constexpr int across = QUADS_ACROSS + margin / 2;
    __shared__ uint4 tile[across * (TILE_HEIGHT + FSC_MAX_MATRIX_SIDE - 1)];
    const int rows = work.settings.rows;
    const int left = blockIdx.x * TILE_WIDTH;
    const int top = blockIdx.y * TILE_HEIGHT;
    load_tile(work.frames.source, left - margin, top - rows / 2, 4 * across, TILE_HEIGHT + rows - 1,
              tile);

    float sums[ROWS][4][3];
#pragma unroll
    for (int index = 0; index < ROWS * 12; index++) {
        sums[index / 12][index / 3 % 4][index % 3] = work.settings.bias;
    }
    for (int line = 0; line < rows + ROWS - 1; line++) {
        const uint4 *quads = tile + (threadIdx.y * ROWS + line) * across + threadIdx.x;
        float levels[Columns + 3][3];
#pragma unroll
        for (int index = 0; index < 3 * (Columns + 3); index++) {
            const int column = index / 3 + margin - Columns / 2;
            levels[index / 3][index % 3] =
                float_of(quad_of(quads[column / 4]).at[column % 4], index % 3);
        }
#pragma unroll
        for (int row = 0; row < ROWS; row++) {
            if (line >= row && line - row < rows) {
                add_row<Columns>(levels, work.settings.taps + (line - row) * Columns, sums[row]);
            }
        }
    }
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        Quad quad;
#pragma unroll
        for (int index = 0; index < 4; index++) {
            const float *sum = sums[row][index];
            quad.at[index] = join_colour(clamp_sum(sum[0]), clamp_sum(sum[1]), clamp_sum(sum[2]));
        }
        store_quad(work.frames, left + 4 * threadIdx.x, top + threadIdx.y * ROWS + row, quad);
    }
}

int launch_convolve(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_convolve_settings>(job);
    void (*const kernels[])(ConvolveWork) = {convolve<1>, convolve<3>,  convolve<5>,  convolve<7>,
                                             convolve<9>, convolve<11>, convolve<13>, convolve<15>};
    const fsc_plane &plane = job->job.source;
    return launch_batch(
        kernels[settings.columns / 2], job,
        dim3(divide_up(plane.width, TILE_WIDTH), divide_up(plane.height, TILE_HEIGHT)),
        dim3(QUADS_ACROSS, THREADS_DOWN), 0,
        ConvolveWork{frames_of(job, settings.border), settings});
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_convolve_cuda = {launch_convolve};
