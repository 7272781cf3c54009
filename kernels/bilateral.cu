// Bilateral, as a tile. A thread filters four pixels of a column, so that each sample is read and
// converted once for all four. One instruction gives a colour distance, and shared memory its
// weight. Small radii are unrolled, which leaves nothing but that arithmetic.
#include <string.h>

#include "tile.cuh"

namespace
{

constexpr int COLUMN_ROWS = 4;
constexpr int WARPS = 8;
constexpr int TILE_HEIGHT = COLUMN_ROWS * WARPS;
constexpr int ANY_RADIUS = 0;
constexpr int LARGEST_UNROLLED_RADIUS = 5;
constexpr int COLOUR_WEIGHTS = sizeof(fsc_bilateral_settings::colour) / sizeof(float);

struct BilateralWork {
    Frames frames;
    int radius;
    const float *colour;
    decltype(fsc_bilateral_settings::space) space;
};

struct Average {
    uint32_t centre;
    float total;
    float sums[3];

    FSC_DEVICE void add(uint32_t pixel, const float (&levels)[3], float space, const float *colour)
    {
        const float weight = space * colour[__vsadu4(pixel, centre)];
        total += weight;
#pragma unroll
        for (int channel = 0; channel < 3; channel++) {
            sums[channel] = fmaf(levels[channel], weight, sums[channel]);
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
__global__ __launch_bounds__(WARPS *LANES) void bilateral(const BilateralWork work)
{
    constexpr int largest = Radius == ANY_RADIUS ? FSC_MAX_BILATERAL_RADIUS : Radius;
    constexpr int margin = round_up(largest, 4);
    constexpr int width = LANES + 2 * margin;
    [[maybe_unused]] constexpr int unrolling = Radius == ANY_RADIUS ? 1 : 2 * Radius + COLUMN_ROWS;
    __shared__ uint4 tile[width / 4 * (TILE_HEIGHT + 2 * largest)];
    __shared__ float colour[COLOUR_WEIGHTS];
    const int radius = Radius == ANY_RADIUS ? work.radius : Radius;
    const int left = blockIdx.x * LANES;
    const int top = blockIdx.y * TILE_HEIGHT;
    for (int index = threadIdx.y * LANES + threadIdx.x; index < COLOUR_WEIGHTS;
         index += WARPS * LANES) {
        colour[index] = __ldg(work.colour + index);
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
#pragma unroll unrolling
    for (int y = -radius; y < radius + COLUMN_ROWS; y++) {
        const int nearest = y < 0 ? y : max(y - (COLUMN_ROWS - 1), 0);
#pragma unroll unrolling
        for (int x = -radius; x <= radius; x++) {
            if (x * x + nearest * nearest > radius * radius) {
                continue;
            }
            const uint32_t pixel = first[y * width + x];
            const float levels[3] = {float_of(pixel, 0), float_of(pixel, 1), float_of(pixel, 2)};
#pragma unroll
            for (int row = 0; row < COLUMN_ROWS; row++) {
                const int distance = x * x + (y - row) * (y - row);
                if (distance <= radius * radius) {
                    averages[row].add(pixel, levels, work.space[distance], colour);
                }
            }
        }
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
                          static_cast<const fsc_bilateral_settings *>(job->device_settings)->colour};
    memcpy(work.space, settings.space, sizeof work.space);
    void (*const kernels[LARGEST_UNROLLED_RADIUS + 1])(BilateralWork) = {
        bilateral<ANY_RADIUS>, bilateral<1>, bilateral<2>, bilateral<3>, bilateral<4>, bilateral<5>};
    const fsc_plane &plane = job->job.source;
    return launch(kernels[work.radius <= LARGEST_UNROLLED_RADIUS ? work.radius : ANY_RADIUS],
                  dim3(divide_up(plane.width, LANES), divide_up(plane.height, TILE_HEIGHT)),
                  dim3(LANES, WARPS), 0, job->stream, work);
}

} // namespace

extern "C" const fsc_kernel fsc_bilateral_kernel = {launch_bilateral, nullptr};
