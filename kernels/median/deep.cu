// The median of one deep channel, on keys that sort as integers: a 3x3 strip, sorting networks up
// to radius 3, and bit planes beyond.
#include <utility>

#include "kernels/common/deep_strip.cuh"
#include "kernels/common/deep_tile.cuh"
#include "kernels/median/column.cuh"
#include "kernels/median/deep_planes.cuh"
#include "kernels/median/settings.h"

namespace
{

constexpr int LARGEST_NETWORK_RADIUS = 3;
constexpr int LARGEST_RADIUS = 15;

template <typename Sample>
using KindOf = std::conditional_t<IS_FLOAT<Sample>, Whole, Halves>;

template <typename SampleType>
struct MedianOfNine {
    using Sample = SampleType;
    using Row = Run<3, KindOf<Sample>>;
    static constexpr bool TAKES_PAIRS = true;

    FSC_DEVICE static uint32_t open(uint32_t sample)
    {
        return key_of<Sample>(sample);
    }

    FSC_DEVICE static Row across(uint32_t left, uint32_t middle, uint32_t right)
    {
        return sort_three<KindOf<Sample>>(left, middle, right);
    }

    FSC_DEVICE static uint32_t down(const Row &above, const Row &here, const Row &below)
    {
        return sample_of_key<Sample>(median_of_nine(above, here, below));
    }
};

// Radii 2 and 3. A thread walks down a column of a tile of keys in shared memory. With 16 bits, a
// word holds the keys of two tiles, one above the other, and each comparison serves both.
constexpr int COLUMN_ROWS = 16;
constexpr int TILE_WIDTH = 2 * LANES;
constexpr int TILE_HEIGHT = 2 * COLUMN_ROWS;
constexpr int TILE_WARPS = TILE_WIDTH / LANES * TILE_HEIGHT / COLUMN_ROWS;

template <typename Sample>
constexpr int TILES = sizeof(uint32_t) / sizeof(Sample);

template <typename Sample, int Radius>
__global__ __launch_bounds__(TILE_WARPS *LANES) void median_by_networks(const DeepFrames frames)
{
    constexpr int pitch = TILE_WIDTH + LANES;
    constexpr int warp_rows = divide_up(TILE_HEIGHT + 2 * Radius, TILE_WARPS);
    __shared__ uint32_t keys[warp_rows * TILE_WARPS * pitch];
    const int left = blockIdx.x * TILE_WIDTH;
    const int top = blockIdx.y * TILE_HEIGHT * TILES<Sample>;
#pragma unroll
    for (int tile = 0; tile < TILES<Sample>; tile++) {
        load_deep_tile<Sample, warp_rows, pitch / LANES>(
            frames, left - Radius, top + tile * TILE_HEIGHT - Radius, TILE_WIDTH + 2 * Radius,
            [&](int row, int column, uint32_t sample) {
                reinterpret_cast<BitsOf<Sample> *>(keys + row * pitch + column)[tile] =
                    key_of<Sample>(sample);
            });
    }
    __syncthreads();

    const int column = threadIdx.y % (TILE_WIDTH / LANES) * LANES + threadIdx.x;
    const int row = threadIdx.y / (TILE_WIDTH / LANES) * COLUMN_ROWS;
    if (left + column >= frames.width) {
        return;
    }
    uint32_t medians[COLUMN_ROWS];
    Column<Radius, pitch, KindOf<Sample>> windows = {keys + row * pitch + column};
#pragma unroll
    for (int first = windows.FIRST_TOP; first < COLUMN_ROWS; first += COLUMN_STEP) {
        windows.advance(first);
        if (first >= 0) {
            windows.find_medians(medians + first);
        }
    }
#pragma unroll
    for (int tile = 0; tile < TILES<Sample>; tile++) {
        uint32_t samples[COLUMN_ROWS];
#pragma unroll
        for (int index = 0; index < COLUMN_ROWS; index++) {
            samples[index] = sample_of_key<Sample>(medians[index] >> 16 * tile);
        }
        const int y = top + tile * TILE_HEIGHT + row;
        store_column<Sample>(frames, left + column, y, frames.height - y, samples);
    }
}

template <typename Sample>
int launch_small_median(const fsc_cuda_job *job, int radius)
{
    if (radius == 1) {
        return launch_three_by_three(job, FSC_BORDER_REPLICATE, MedianOfNine<Sample>());
    }
    const DeepFrames frames(job);
    const dim3 grid(divide_up(frames.width, TILE_WIDTH),
                    divide_up(frames.height, TILE_HEIGHT * TILES<Sample>));
    return launch_batch(radius == 2 ? median_by_networks<Sample, 2> : median_by_networks<Sample, 3>,
                        job, grid, dim3(LANES, TILE_WARPS), 0, frames);
}

template <int... Steps>
auto plane_kernel(int radius, std::integer_sequence<int, Steps...>)
{
    void (*const kernels[])(PlaneWork) = {median_by_planes<LARGEST_NETWORK_RADIUS + 1 + Steps>...};
    return kernels[radius - LARGEST_NETWORK_RADIUS - 1];
}

int launch_median(const fsc_cuda_job *job)
{
    const int radius = settings_of<fsc_median_settings>(job).radius;
    if (radius <= LARGEST_NETWORK_RADIUS) {
        return has_floats(job) ? launch_small_median<float>(job, radius)
                               : launch_small_median<uint16_t>(job, radius);
    }
    const PlaneWork work = {DeepFrames(job), has_floats(job)};
    const auto radii = std::make_integer_sequence<int, LARGEST_RADIUS - LARGEST_NETWORK_RADIUS>();
    const dim3 grid(divide_up(work.frames.width, LANES),
                    divide_up(work.frames.height, PLANE_TILE_HEIGHT));
    return launch_batch(plane_kernel(radius, radii), job, grid, dim3(LANES, PLANE_WARPS), 0, work);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_median_deep_cuda = {launch_median, nullptr, takes_deep_grey};
