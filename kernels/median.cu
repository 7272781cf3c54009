// The median, three ways. Up to radius 3, sorting networks work on two samples to a register, and
// each sorted row serves all the windows that hold it. Beyond, a histogram slides down each column.
#include <algorithm>

#include "sorting.cuh"
#include "strip.cuh"

namespace
{

// Radius 1 is a strip. As in morphology.cu, only the high byte of each half of a register counts.
// A quad makes six streams of work: R and B of each pixel, and G of two pairs of pixels.
constexpr int STREAMS = 6;

FSC_DEVICE void sort_row(const Quad &quad, Run<3> (&sorted)[STREAMS])
{
    const uint32_t pixels[6] = {from_left(quad.at[3]), quad.at[0], quad.at[1],
                                quad.at[2],            quad.at[3], from_right(quad.at[0])};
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

FSC_DEVICE uint32_t median_of_nine(const Run<3> &first, const Run<3> &second, const Run<3> &third)
{
    return sort_three(largest_of_three(first.at[0], second.at[0], third.at[0]),
                      sort_three(first.at[1], second.at[1], third.at[1]).at[1],
                      smallest_of_three(first.at[2], second.at[2], third.at[2]))
        .at[1];
}

template <int ROWS> __global__ __launch_bounds__(STRIP_THREADS) void median_of_strip(const Frames frames)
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
// warp apart. A thread walks down a column, and two outputs in turn share all their rows but one.
constexpr int COLUMN_ROWS = 8;
constexpr int TILE_WARPS = 4;
constexpr int TILE_HEIGHT = COLUMN_ROWS * TILE_WARPS;
constexpr int TILE_MARGIN = 4;
constexpr int TILE_WORDS = LANES + 2 * TILE_MARGIN;

struct MedianWork {
    Frames frames;
    int channels; // 1 if the frame is grey
    int radius;
    int band_height;
};

template <int Radius>
FSC_DEVICE void medians_of_column(const uint32_t *corner, uint32_t (&medians)[COLUMN_ROWS])
{
    constexpr int side = 2 * Radius + 1;
    const auto sorted_row = [&](int row) {
        Run<side> samples;
#pragma unroll
        for (int index = 0; index < side; index++) {
            samples.at[index] = corner[row * TILE_WORDS + index];
        }
        return sort(samples);
    };
    Run<side> rows[COLUMN_ROWS + 2 * Radius];
    Run<2 * side> pairs[COLUMN_ROWS / 2 + Radius - 1]; // of rows 2i + 1 and 2i + 2
    rows[0] = sorted_row(0);
    rows[1] = sorted_row(1);
#pragma unroll
    for (int pair = 0; pair < COLUMN_ROWS / 2 + Radius - 1; pair++) {
        rows[2 * pair + 2] = sorted_row(2 * pair + 2);
        rows[2 * pair + 3] = sorted_row(2 * pair + 3);
        pairs[pair] = merge(rows[2 * pair + 1], rows[2 * pair + 2]);
        const int first = pair - (Radius - 1);
        if (first < 0) {
            continue;
        }
        Run<2 * Radius * side> common;
        if constexpr (Radius == 2) {
            common = merge(pairs[first], pairs[pair]);
        } else {
            // Either way round, two steps in turn merge the same middle pairs.
            common = first % 2 ? merge(merge(pairs[first], pairs[first + 1]), pairs[pair])
                               : merge(merge(pairs[first + 1], pairs[pair]), pairs[first]);
        }
        medians[2 * first] = median_of(common, rows[2 * first]);
        medians[2 * first + 1] = median_of(common, rows[2 * pair + 3]);
    }
}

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
        medians_of_column<Radius>(reinterpret_cast<uint32_t *>(planes[channel]) + corner, medians);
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

// Larger radii, after Huang. Each lane has a histogram of its window in its own bank of shared
// memory, and keeps its median and the count below it as rows enter and leave. A window has fewer
// than 1024 pixels, so levels, bins and counts all hold three channels in fields of one word.
constexpr int FIELD = 10;
constexpr uint32_t FIELD_ONES = 1 | 1 << FIELD | 1 << 2 * FIELD;

FSC_DEVICE uint32_t field_of(uint32_t word, int channel)
{
    return word >> FIELD * channel & ((1 << FIELD) - 1);
}

FSC_DEVICE uint32_t to_fields(uint32_t pixel)
{
    return byte_of(pixel, 0) | byte_of(pixel, 1) << FIELD | byte_of(pixel, 2) << 2 * FIELD;
}

template <int Channels> struct Window {
    uint32_t *bins; // LANES words apart
    uint32_t median;
    uint32_t below;

    template <uint32_t Sign> FSC_DEVICE void count(uint32_t levels)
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

template <int Channels> __global__ __launch_bounds__(LANES) void median_of_band(const MedianWork work)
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

int launch_median(const fsc_cuda_job *job)
{
    const int radius = settings_of<fsc_median_settings>(job).radius;
    MedianWork work = {frames_of(job), job->job.grey ? 1 : 3, radius, 0};
    const int width = job->job.source.width;
    const int height = job->job.source.height;
    if (radius == 1) {
        const int rows = tune("MEDIAN_ROWS", 8);
        return launch_strips(rows == 8 ? median_of_strip<8> : median_of_strip<4>, job, rows, 1, work.frames);
    }
    if (radius <= 3) {
        return launch(radius == 2 ? median_of_tile<2> : median_of_tile<3>,
                      dim3(divide_up(width, 2 * LANES), divide_up(height, TILE_HEIGHT)),
                      dim3(LANES, TILE_WARPS), 0, job->stream, work);
    }
    // Several rounds of bands even out the detail in the picture, which decides the walks.
    const int rounds = tune("MEDIAN_ROUNDS", 4);
    const auto kernel = job->job.grey ? median_of_band<1> : median_of_band<3>;
    const int across = divide_up(width, LANES);
    const int bands = rounds * job->multiprocessors * resident_blocks(kernel, LANES, 0) / across;
    work.band_height = std::max(divide_up(height, std::max(bands, 1)), 2 * radius);
    return launch(kernel, dim3(across, divide_up(height, work.band_height)), dim3(LANES), 0,
                  job->stream, work);
}

} // namespace

extern "C" const fsc_kernel fsc_median_kernel = {launch_median, nullptr};
