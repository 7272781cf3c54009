// The median by Huang's method. Each lane has a histogram of its window in its own bank of shared
// memory, and keeps its median and the count below it as rows enter and leave. A window has fewer
// than 1024 pixels, so levels, bins and counts all hold three channels in fields of one word.
#include "kernels/median/large.h"

#include <algorithm>

#include "kernels/common/frames.cuh"

namespace
{

constexpr int FIELD = 10;
constexpr uint32_t FIELD_ONES = 1 | 1 << FIELD | 1 << 2 * FIELD;

struct MedianWork {
    Frames frames;
    int radius;
    int band_height;
};

FSC_DEVICE uint32_t field_of(uint32_t word, int channel)
{
    return word >> FIELD * channel & ((1 << FIELD) - 1);
}

FSC_DEVICE uint32_t to_fields(uint32_t pixel)
{
    return byte_of(pixel, 0) | byte_of(pixel, 1) << FIELD | byte_of(pixel, 2) << 2 * FIELD;
}

template <int Channels>
struct Window {
    uint32_t *bins; // LANES words apart
    uint32_t median;
    uint32_t below;

    template <uint32_t Sign>
    FSC_DEVICE void count(uint32_t levels)
    {
#pragma unroll
        for (int channel = 0; channel < Channels; channel++) {
            atomicAdd(bins + field_of(levels, channel) * LANES, Sign * (1U << FIELD * channel));
        }
        // A field carries into its ninth bit where the level is under the median.
        below += Sign * ((median + 255 * FIELD_ONES - levels) >> 8 & FIELD_ONES);
    }

    // Walks each channel's median to where `rank` samples are below it or would be with its bin.
    FSC_DEVICE void settle(uint32_t rank)
    {
        uint32_t before;
        do {
            before = median;
#pragma unroll
            for (int channel = 0; channel < Channels; channel++) {
                const uint32_t under = field_of(below, channel);
                const bool down = under > rank;
                const uint32_t bin =
                    field_of(bins[(field_of(before, channel) - down) * LANES], channel);
                const uint32_t step = down ? -1U : under + bin <= rank ? 1U : 0U;
                median += step << FIELD * channel;
                below += step * bin << FIELD * channel;
            }
        } while (median != before);
    }
};

template <int Channels>
__global__ __launch_bounds__(LANES) void median_of_band(const MedianWork work)
{
    __shared__ uint32_t bins[256 * LANES];
    __shared__ uint32_t entering[2 * LANES];
    __shared__ uint32_t leaving[2 * LANES];
    const Source &source = work.frames.source;
    const int lane = threadIdx.x;
    const int side = 2 * work.radius + 1;
    const int x = blockIdx.x * LANES + lane;
    const int top = blockIdx.y * work.band_height;
    const int bottom = min(top + work.band_height, source.height);
    for (int level = 0; level < 256; level++) {
        bins[level * LANES + lane] = 0;
    }
    Window<Channels> window = {bins + lane, 128 * FIELD_ONES, 0};
    uint32_t next[2];
    uint32_t oldest[2] = {};
    load_pixels<2, LANES>(source, x - work.radius, top - work.radius, next);
    for (int y = top - 2 * work.radius; y < bottom; y++) {
        __syncwarp();
#pragma unroll
        for (int half = 0; half < 2; half++) {
            entering[half * LANES + lane] = to_fields(next[half]);
            leaving[half * LANES + lane] = to_fields(oldest[half]);
        }
        __syncwarp();
        // The next step's rows arrive while this one counts.
        load_pixels<2, LANES>(source, x - work.radius, y + 1 + work.radius, next);
        load_pixels<2, LANES>(source, x - work.radius, y - work.radius, oldest);
        const bool full = y > top;
        for (int start = 0; start < side; start += 4) {
            uint32_t added[4];
            uint32_t dropped[4];
#pragma unroll
            for (int index = 0; index < 4; index++) {
                added[index] = entering[lane + start + index];
                dropped[index] = leaving[lane + start + index];
            }
#pragma unroll
            for (int index = 0; index < 4; index++) {
                if (start + index < side) {
                    window.template count<PLUS>(added[index]);
                    if (full) {
                        window.template count<MINUS>(dropped[index]);
                    }
                }
            }
        }
        if (y >= top) {
            window.settle(side * side / 2);
            const auto level = [&](int channel) {
                return window.median >> FIELD * (channel % Channels);
            };
            store_pixel(work.frames, x, y, join_colour(level(0), level(1), level(2)));
        }
    }
}

} // namespace

int launch_histogram_median(const fsc_cuda_job *job, int radius)
{
    // Several rounds of bands even out the detail in the picture, which decides the walks. But
    // each band must first fill its window, so a small frame has fewer rounds of taller bands.
    constexpr int most_rounds = 4;
    const int least_height = 3 * radius;
    const fsc_plane &plane = job->job.source;
    const auto kernel = job->job.grey ? median_of_band<1> : median_of_band<3>;
    const int across = divide_up(plane.width, LANES);
    const int at_once = blocks_for_a_frame(job, resident_blocks(kernel, LANES, 0));
    const int rounds = std::clamp(plane.height / least_height * across / at_once, 1, most_rounds);
    const int bands = rounds * at_once / across;
    const int band_height = std::max(divide_up(plane.height, std::max(bands, 1)), 2 * radius);
    return launch_batch(kernel, job, dim3(across, divide_up(plane.height, band_height)),
                        dim3(LANES), 0, MedianWork{frames_of(job), radius, band_height});
}
