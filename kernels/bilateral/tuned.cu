// Bilateral, as a tile. A thread filters four pixels of a column, so that each sample is read and
// converted once for all four. One instruction gives a colour distance, and shared memory its
// weight. Small radii are unrolled, which leaves nothing but that arithmetic.
#include <string.h>

#include "kernels/bilateral/settings.h"
#include "kernels/common/tile.cuh"

namespace
{

constexpr int COLUMN_ROWS = 4;
constexpr int WARPS = 8;
constexpr int TILE_HEIGHT = COLUMN_ROWS * WARPS;
constexpr int ANY_RADIUS = 0;
constexpr int LARGEST_UNROLLED_RADIUS = 7;
constexpr int COLOUR_WEIGHTS = sizeof(fsc_bilateral_settings::colour) / sizeof(float);

struct BilateralWork {
    Frames frames;
    int radius;
    const fsc_bilateral_settings *tables;
    float space[LARGEST_UNROLLED_RADIUS * LARGEST_UNROLLED_RADIUS + 1]; // again, as constants
};

struct Average {
    uint32_t centre;
    float total;
    float sums[3];

    FSC_DEVICE void add(uint32_t pixel, float space, const float *colour)
    {
        const float weight = space * colour[__vsadu4(pixel, centre)];
        total += weight;
#pragma unroll
        for (int channel = 0; channel < 3; channel++) {
            sums[channel] = fmaf(float_of(pixel, channel), weight, sums[channel]);
        }
    }

    FSC_DEVICE uint32_t pixel() const
    {
        const float scale = 1.0F / total;
        return join_colour(round_in_low_byte(sums[0] * scale), round_in_low_byte(sums[1] * scale),
                           round_in_low_byte(sums[2] * scale));
    }
};

template <int Radius>
FSC_DEVICE void add_window(const BilateralWork &work, const uint32_t *first, int width,
                           const float *colour, Average (&averages)[COLUMN_ROWS])
{
#pragma unroll
    for (int y = -Radius; y < Radius + COLUMN_ROWS; y++) {
#pragma unroll
        for (int x = -Radius; x <= Radius; x++) {
#pragma unroll
            for (int row = 0; row < COLUMN_ROWS; row++) {
                const int distance = x * x + (y - row) * (y - row);
                if (distance <= Radius * Radius) {
                    averages[row].add(first[y * width + x], work.space[distance], colour);
                }
            }
        }
    }
}

// With no unrolling, a weight of zero is cheaper than a test: it changes no sum.
FSC_DEVICE void add_any_window(const BilateralWork &work, const uint32_t *first, int width,
                               const float *colour, Average (&averages)[COLUMN_ROWS])
{
    constexpr int middle = FSC_MAX_BILATERAL_RADIUS;
    __shared__ uint4 weights[2 * middle + COLUMN_ROWS][middle + 1];
    const int radius = work.radius;
    for (int line = threadIdx.y; line < 2 * radius + COLUMN_ROWS && threadIdx.x <= middle;
         line += WARPS) {
        Quad spaces;
#pragma unroll
        for (int row = 0; row < COLUMN_ROWS; row++) {
            const int y = line - radius - row;
            const int distance = threadIdx.x * threadIdx.x + y * y;
            spaces.at[row] = distance <= radius * radius
                                 ? __float_as_uint(__ldg(work.tables->space + distance))
                                 : 0;
        }
        weights[line][threadIdx.x] = words_of(spaces);
    }
    __syncthreads();
    for (int y = -radius; y < radius + COLUMN_ROWS; y++) {
        const int nearest = y < 0 ? y : max(y - (COLUMN_ROWS - 1), 0);
        const int reach =
            static_cast<int>(approximate_root(radius * radius - nearest * nearest + 0.5F));
#pragma unroll 4
        for (int x = -reach; x <= reach; x++) {
            const Quad spaces = quad_of(weights[y + radius][abs(x)]);
#pragma unroll
            for (int row = 0; row < COLUMN_ROWS; row++) {
                averages[row].add(first[y * width + x], __uint_as_float(spaces.at[row]), colour);
            }
        }
    }
}

template <int Radius>
__global__ __launch_bounds__(WARPS *LANES) void bilateral(const BilateralWork work)
{
    constexpr int largest = Radius == ANY_RADIUS ? FSC_MAX_BILATERAL_RADIUS : Radius;
    constexpr int margin = round_up(largest, 4);
    constexpr int width = LANES + 2 * margin;
    __shared__ uint4 tile[width / 4 * (TILE_HEIGHT + 2 * largest)];
    __shared__ float colour[COLOUR_WEIGHTS];
    const int radius = Radius == ANY_RADIUS ? work.radius : Radius;
    const int left = blockIdx.x * LANES;
    const int top = blockIdx.y * TILE_HEIGHT;
    for (int index = threadIdx.y * LANES + threadIdx.x; index < COLOUR_WEIGHTS;
         index += WARPS * LANES) {
        colour[index] = __ldg(work.tables->colour + index);
    }
    load_tile(work.frames.source, left - margin, top - radius, width, TILE_HEIGHT + 2 * radius,
              tile);

    const uint32_t *first = reinterpret_cast<uint32_t *>(tile) +
                            (threadIdx.y * COLUMN_ROWS + radius) * width + margin + threadIdx.x;
    Average averages[COLUMN_ROWS] = {};
#pragma unroll
    for (int row = 0; row < COLUMN_ROWS; row++) {
        averages[row].centre = first[row * width];
    }
    if constexpr (Radius == ANY_RADIUS) {
        add_any_window(work, first, width, colour, averages);
    } else {
        add_window<Radius>(work, first, width, colour, averages);
    }
#pragma unroll
    for (int row = 0; row < COLUMN_ROWS; row++) {
        store_pixel(work.frames, left + threadIdx.x, top + threadIdx.y * COLUMN_ROWS + row,
                    averages[row].pixel());
    }
}

int launch_bilateral(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_bilateral_settings>(job);
    BilateralWork work = {frames_of(job, settings.border), settings.radius,
                          static_cast<const fsc_bilateral_settings *>(job->device_settings)};
    memcpy(work.space, settings.space, sizeof work.space);
    void (*const kernels[LARGEST_UNROLLED_RADIUS + 1])(BilateralWork) = {
        bilateral<ANY_RADIUS>, bilateral<1>, bilateral<2>, bilateral<3>,
        bilateral<4>,          bilateral<5>, bilateral<6>, bilateral<7>};
    const fsc_plane &plane = job->job.source;
    return launch(kernels[work.radius <= LARGEST_UNROLLED_RADIUS ? work.radius : ANY_RADIUS],
                  dim3(divide_up(plane.width, LANES), divide_up(plane.height, TILE_HEIGHT)),
                  dim3(LANES, WARPS), 0, job->stream, work);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_bilateral_cuda = {launch_bilateral, nullptr};
