// Bilateral, as a tile in shared memory. A thread filters several neighbouring pixels, so that each
// sample is read and converted once for all of them. One instruction gives a colour distance, and
// shared memory its weight, which leaves eight instructions for each pixel of a window.
#include <string.h>

#include "kernels/bilateral/settings.h"
#include "kernels/common/tile.cuh"

namespace
{

constexpr int LARGEST_UNROLLED_RADIUS = 4;
constexpr int COLOUR_WEIGHTS = sizeof(fsc_bilateral_settings::colour) / sizeof(float);

struct BilateralWork {
    Frames frames;
    int radius;
    const fsc_bilateral_settings *tables;
    float space[LARGEST_UNROLLED_RADIUS * LARGEST_UNROLLED_RADIUS + 1]; // again, as constants
};

// A level needs no converting: as a float's third byte it is that many of LEVEL_UNIT. Weights are
// scaled up to keep their products with it clear of denormals. Powers of two change no rounding.
constexpr float LEVEL_UNIT = 0x1p-133F;
constexpr float WEIGHT_UNIT = 0x1p118F;

struct Sample {
    uint32_t pixel;
    float levels[3];
};

FSC_DEVICE float in_level_units(uint32_t pixel, int channel)
{
    return __uint_as_float(__byte_perm(pixel, 0, 0x4044 + 0x100 * channel));
}

FSC_DEVICE Sample sample_of(uint32_t pixel)
{
    return {pixel, {in_level_units(pixel, 0), in_level_units(pixel, 1), in_level_units(pixel, 2)}};
}

FSC_DEVICE void load_colour_weights(const BilateralWork &work, float *colour, int warps)
{
#pragma unroll
    for (int first = 0; first < COLOUR_WEIGHTS; first += warps * LANES) {
        const int index = first + threadIdx.y * LANES + threadIdx.x;
        if (index < COLOUR_WEIGHTS) {
            colour[index] = __ldg(work.tables->colour + index) * WEIGHT_UNIT;
        }
    }
}

struct Average {
    uint32_t centre;
    float total;
    float sums[3];

    FSC_DEVICE void add(const Sample &sample, float space, const float *colour)
    {
        const float weight = space * colour[__vsadu4(sample.pixel, centre)];
        total += weight;
#pragma unroll
        for (int channel = 0; channel < 3; channel++) {
            sums[channel] = fmaf(sample.levels[channel], weight, sums[channel]);
        }
    }

    FSC_DEVICE uint32_t pixel() const
    {
        const float scale = 1.0F / (total * LEVEL_UNIT);
        return join_colour(round_in_low_byte(sums[0] * scale), round_in_low_byte(sums[1] * scale),
                           round_in_low_byte(sums[2] * scale));
    }
};

// Small radii are unrolled, and a thread takes pixels of a column.
constexpr int TILE_SIDE = LANES;
constexpr int COLUMN_ROWS = 4;
constexpr int COLUMN_WARPS = TILE_SIDE / COLUMN_ROWS;

template <int Radius>
__global__ __launch_bounds__(COLUMN_WARPS *LANES) void bilateral_unrolled(const BilateralWork work)
{
    constexpr int margin = round_up(Radius, 4);
    constexpr int width = TILE_SIDE + 2 * margin;
    constexpr int height = TILE_SIDE + 2 * Radius;
    __shared__ uint4 tile[width / 4 * height];
    __shared__ float colour[COLOUR_WEIGHTS];
    const int left = blockIdx.x * TILE_SIDE;
    const int top = blockIdx.y * TILE_SIDE;
    load_colour_weights(work, colour, COLUMN_WARPS);
    load_tile(work.frames.source, left - margin, top - Radius, width, height, tile);

    const uint32_t *first = reinterpret_cast<uint32_t *>(tile) +
                            (threadIdx.y * COLUMN_ROWS + Radius) * width + margin + threadIdx.x;
    Average averages[COLUMN_ROWS] = {};
#pragma unroll
    for (int row = 0; row < COLUMN_ROWS; row++) {
        averages[row].centre = first[row * width];
    }
#pragma unroll
    for (int y = -Radius; y < Radius + COLUMN_ROWS; y++) {
#pragma unroll
        for (int x = -Radius; x <= Radius; x++) {
#pragma unroll
            for (int row = 0; row < COLUMN_ROWS; row++) {
                const int distance = x * x + (y - row) * (y - row);
                if (distance <= Radius * Radius) {
                    averages[row].add(sample_of(first[y * width + x]), work.space[distance],
                                      colour);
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

// For any other radius a thread takes pixels of a row. They cross each line of their discs in step,
// so they share a distance, and their samples slide through a ring of registers.
constexpr int ROW_PIXELS = 8;
constexpr int ROW_WARPS = TILE_SIDE / ROW_PIXELS;
constexpr int ROW_BLOCKS = 6; // on a multiprocessor

// Adds `count` samples, an odd number, to each average: from `line` on for the first.
FSC_DEVICE void add_line(const uint32_t *line, const float *spaces, int count, const float *colour,
                         Average (&averages)[ROW_PIXELS])
{
    constexpr int last = ROW_PIXELS - 1;
    Sample ring[ROW_PIXELS];
#pragma unroll
    for (int index = 0; index < last; index++) {
        ring[index] = sample_of(line[index]);
    }
#pragma unroll 1
    for (;; line += ROW_PIXELS, spaces += ROW_PIXELS, count -= ROW_PIXELS) {
#pragma unroll
        for (int step = 0; step < ROW_PIXELS; step++) {
            ring[(step + last) % ROW_PIXELS] = sample_of(line[step + last]);
#pragma unroll
            for (int index = 0; index < ROW_PIXELS; index++) {
                averages[index].add(ring[(step + index) % ROW_PIXELS], spaces[step], colour);
            }
            if (step % 2 == 0 && step + 1 == count) {
                return;
            }
        }
    }
}

// How far a disc reaches to each side, in the line that is `y` from its centre.
FSC_DEVICE int reach_of(int radius, int y)
{
    return static_cast<int>(approximate_root(radius * radius - y * y + 0.5F));
}

__global__ __launch_bounds__(ROW_WARPS *LANES,
                             ROW_BLOCKS) void bilateral_sliding(const BilateralWork work)
{
    constexpr int pitch = 2 * LANES + 1; // odd, so that lanes in different rows use different banks
    __shared__ uint32_t tile[(TILE_SIDE + 2 * FSC_MAX_BILATERAL_RADIUS) * pitch];
    __shared__ float spaces[FSC_MAX_BILATERAL_RADIUS + 1][LANES]; // from each line's left end
    __shared__ float colour[COLOUR_WEIGHTS];
    const int radius = work.radius;
    const int left = blockIdx.x * TILE_SIDE;
    const int top = blockIdx.y * TILE_SIDE;
    load_colour_weights(work, colour, ROW_WARPS);
    for (int y = threadIdx.y; y <= radius; y += ROW_WARPS) {
        const int x = threadIdx.x - reach_of(radius, y);
        spaces[y][threadIdx.x] = __ldg(work.tables->space + min(x * x + y * y, radius * radius));
    }
    for (int row = threadIdx.y; row < TILE_SIDE + 2 * radius; row += ROW_WARPS) {
        uint32_t pixels[2];
        load_pixels<2, LANES>(work.frames.source, left - radius + threadIdx.x, top - radius + row,
                              pixels);
        tile[row * pitch + threadIdx.x] = pixels[0] & ~ALPHA;
        tile[row * pitch + LANES + threadIdx.x] = pixels[1] & ~ALPHA;
    }
    __syncthreads();

    const int thread = threadIdx.y * LANES + threadIdx.x;
    const int column = thread % (TILE_SIDE / ROW_PIXELS) * ROW_PIXELS;
    const int row = thread / (TILE_SIDE / ROW_PIXELS);
    const uint32_t *first = tile + (row + radius) * pitch + column + radius;
    Average averages[ROW_PIXELS] = {};
#pragma unroll
    for (int index = 0; index < ROW_PIXELS; index++) {
        averages[index].centre = first[index];
    }
#pragma unroll 1
    for (int y = -radius; y <= radius; y++) {
        const int reach = reach_of(radius, y);
        add_line(first + y * pitch - reach, spaces[abs(y)], 2 * reach + 1, colour, averages);
    }
#pragma unroll
    for (int index = 0; index < ROW_PIXELS; index += 4) {
        const Average *four = averages + index;
        store_quad(work.frames, left + column + index, top + row,
                   {{four[0].pixel(), four[1].pixel(), four[2].pixel(), four[3].pixel()}});
    }
}

int launch_bilateral(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_bilateral_settings>(job);
    BilateralWork work = {frames_of(job, settings.border), settings.radius,
                          static_cast<const fsc_bilateral_settings *>(job->device_settings)};
    memcpy(work.space, settings.space, sizeof work.space);
    const fsc_plane &plane = job->job.source;
    const dim3 grid(divide_up(plane.width, TILE_SIDE), divide_up(plane.height, TILE_SIDE));
    if (work.radius > LARGEST_UNROLLED_RADIUS) {
        return launch_batch(bilateral_sliding, job, grid, dim3(LANES, ROW_WARPS), 0, work);
    }
    void (*const kernels[LARGEST_UNROLLED_RADIUS])(BilateralWork) = {
        bilateral_unrolled<1>, bilateral_unrolled<2>, bilateral_unrolled<3>, bilateral_unrolled<4>};
    return launch_batch(kernels[work.radius - 1], job, grid, dim3(LANES, COLUMN_WARPS), 0, work);
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_bilateral_cuda = {launch_bilateral};
