// The filters that a histogram decides (Otsu, equalize, CLAHE), in three launches with no wait on
// the host: blocks count in shared memory and add up in the workspace, one block for each tile
// turns counts into a table, and a strip maps the frame. Otsu and equalize have a single tile.
#include <algorithm>

#include "strip.cuh"

namespace
{

constexpr int LEVELS = 256; // and the threads of a block that counts or builds a table
constexpr int ROWS = 4;
constexpr int BLOCKS_PER_MULTIPROCESSOR = 6;

enum class Method { Otsu, Equalize, Clahe };

struct HistogramWork {
    Frames frames;
    Method method;
    fsc_clahe_grid grid;
    uint32_t *counts; // LEVELS for each tile, as are the tables
    uint8_t *tables;
};

// Calls `visit` on this thread's share of a rectangle's pixels. The blocks along x share it.
template <typename Visit>
FSC_DEVICE void for_each_pixel(const Source &source, int left, int top, int width, int height,
                               Visit visit)
{
    const int start = left & ~3;
    const int across = divide_up(left + width - start, 4);
    for (int item = blockIdx.x * LEVELS + threadIdx.x; item < across * divide_up(height, ROWS);
         item += gridDim.x * LEVELS) {
        const int x = start + item % across * 4;
        const int y = item / across * ROWS;
        Quad quads[ROWS];
        load_quads<ROWS>(source, x, top + y, quads);
#pragma unroll
        for (int index = 0; index < 4 * ROWS; index++) {
            const int column = x + index % 4;
            if (column >= left && column < left + width && y + index / 4 < height) {
                visit(quads[index / 4].at[index % 4]);
            }
        }
    }
}

int blocks_to_count(int width, int height, int most)
{
    const int items = divide_up(width, 4) * divide_up(height, ROWS);
    return std::clamp(divide_up(items, LEVELS), 1, std::max(most, 1));
}

FSC_DEVICE void add_to_total(uint32_t *total, uint32_t count)
{
    if (count > 0) {
        atomicAdd(total, count);
    }
}

__global__ __launch_bounds__(LEVELS) void count_luma(const HistogramWork work)
{
    __shared__ uint32_t counts[LEVELS];
    const fsc_clahe_grid &grid = work.grid;
    counts[threadIdx.x] = 0;
    __syncthreads();
    for_each_pixel(work.frames.source, blockIdx.y % grid.tiles * grid.tile_width,
                   blockIdx.y / grid.tiles * grid.tile_height, grid.tile_width, grid.tile_height,
                   [&](uint32_t pixel) { atomicAdd(counts + luma_of(pixel), 1U); });
    __syncthreads();
    add_to_total(work.counts + blockIdx.y * LEVELS + threadIdx.x, counts[threadIdx.x]);
}

// Leaves in `sums` the total of the threads' values up to each, and returns this thread's.
FSC_DEVICE uint32_t running_total(uint32_t value, uint32_t (&sums)[LEVELS])
{
    const int lane = threadIdx.x % LANES;
    uint32_t total = warp_prefix(value);
    __syncthreads();
    sums[threadIdx.x] = total;
    __syncthreads();
    for (int last = LANES - 1; last < static_cast<int>(threadIdx.x) - lane; last += LANES) {
        total += sums[last];
    }
    __syncthreads();
    sums[threadIdx.x] = total;
    __syncthreads();
    return total;
}

// For the thread's own level. One thread takes the recurrence, and each its own variance.
FSC_DEVICE bool is_over_otsu_level(uint32_t count, uint32_t area, uint32_t (&counts)[LEVELS])
{
    __shared__ fsc_otsu_class classes[LEVELS];
    __shared__ double values[LEVELS];
    __shared__ double mean;
    const int own = threadIdx.x;
    counts[own] = count;
    values[own] = count * (1.0 / area);
    __syncthreads();
    if (own == 0) {
        fsc_otsu_class low = {0, 0};
        for (int level = 0; level < LEVELS; level++) {
            classes[level] = low = fsc_otsu_grow(low, level, values[level]);
        }
    } else if (own == LANES) {
        mean = fsc_otsu_mean(counts, area);
    }
    __syncthreads();
    values[own] = fsc_otsu_variance(classes[own], mean);
    __syncthreads();
    double best_below = -1;
    double best_from_here = -1;
    for (int level = 0; level < LEVELS; level++) {
        best_below = level < own ? fmax(best_below, values[level]) : best_below;
        best_from_here = level < own ? best_from_here : fmax(best_from_here, values[level]);
    }
    return best_below >= best_from_here;
}

__global__ __launch_bounds__(LEVELS) void build_table(const HistogramWork work)
{
    __shared__ uint32_t sums[LEVELS];
    __shared__ uint32_t answer;
    const fsc_clahe_grid &grid = work.grid;
    const uint32_t level = threadIdx.x;
    const uint32_t count = work.counts[blockIdx.x * LEVELS + level];
    const uint32_t area = grid.tile_width * grid.tile_height;
    uint8_t &entry = work.tables[blockIdx.x * LEVELS + level];
    if (work.method == Method::Otsu) {
        entry = is_over_otsu_level(count, area, sums) ? 255 : 0;
    } else if (work.method == Method::Equalize) {
        const uint32_t up_to = running_total(count, sums);
        if (count > 0 && up_to == count) {
            answer = count;
        }
        __syncthreads();
        entry = fsc_equalize_entry(level, up_to, answer, area);
    } else {
        running_total(count - min(count, grid.limit), sums);
        const uint32_t bin = fsc_clahe_bin(level, count, grid.limit, sums[LEVELS - 1]);
        entry = fsc_round_to_byte(static_cast<float>(running_total(bin, sums)) * grid.scale);
    }
}

FSC_DEVICE uint32_t blend_tables(const HistogramWork &work, fsc_clahe_span column,
                                 fsc_clahe_span row, uint32_t level)
{
    const auto entry = [&](int across, int down) {
        return float_of(work.tables[(down * work.grid.tiles + across) * LEVELS + level], 0);
    };
    return fsc_clahe_blend(entry(column.first, row.first), entry(column.second, row.first),
                           entry(column.first, row.second), entry(column.second, row.second),
                           column.share, row.share);
}

template <bool Blends>
__global__ __launch_bounds__(STRIP_THREADS) void map_luma(const HistogramWork work)
{
    const Source &source = work.frames.source;
    const Strip strip(ROWS, 0);
    if (!in_frame(work.frames, strip.x, strip.y)) {
        return;
    }
    const fsc_clahe_grid &grid = work.grid;
    Quad quads[ROWS];
    load_quads<ROWS>(source, strip.x, strip.y, quads);
#pragma unroll
    for (int index = 0; index < 4 * ROWS; index++) {
        uint32_t &pixel = quads[index / 4].at[index % 4];
        const int x = min(strip.x + index % 4, source.width - 1);
        const int y = min(strip.y + index / 4, source.height - 1);
        pixel = Blends
                    ? blend_tables(work, fsc_clahe_span_at(x, grid.per_column, grid.tiles),
                                   fsc_clahe_span_at(y, grid.per_row, grid.tiles), luma_of(pixel))
                    : work.tables[luma_of(pixel)];
    }
    store_levels<ROWS>(work.frames, strip.x, strip.y, quads);
}

size_t workspace_for(int tiles)
{
    return tiles * tiles * LEVELS * (sizeof(uint32_t) + sizeof(uint8_t));
}

cudaError_t launch_method(const fsc_cuda_job *job, Method method, int tiles, double clip)
{
    const fsc_plane &plane = job->job.source;
    const int tile_count = tiles * tiles;
    uint32_t *counts = static_cast<uint32_t *>(job->workspace);
    const HistogramWork work = {frames_of(job, FSC_BORDER_REFLECT), method,
                                fsc_clahe_grid_for(plane.width, plane.height, tiles, clip), counts,
                                reinterpret_cast<uint8_t *>(counts + tile_count * LEVELS)};
    const int sharers =
        blocks_to_count(work.grid.tile_width, work.grid.tile_height,
                        job->multiprocessors * BLOCKS_PER_MULTIPROCESSOR / tile_count);
    cudaError_t result = cudaMemsetAsync(counts, 0, tile_count * LEVELS * sizeof *counts,
                                         static_cast<cudaStream_t>(job->stream));
    if (result == cudaSuccess) {
        result = launch(count_luma, dim3(sharers, tile_count), dim3(LEVELS), 0, job->stream, work);
    }
    if (result == cudaSuccess) {
        result = launch(build_table, dim3(tile_count), dim3(LEVELS), 0, job->stream, work);
    }
    if (result == cudaSuccess) {
        result = launch_strips(method == Method::Clahe ? map_luma<true> : map_luma<false>, job,
                               ROWS, 0, work);
    }
    return result;
}

int launch_histogram(const fsc_cuda_job *job)
{
    const bool otsu = settings_of<fsc_histogram_settings>(job).otsu;
    return launch_method(job, otsu ? Method::Otsu : Method::Equalize, 1, 0);
}

size_t histogram_workspace(const void *, int, int)
{
    return workspace_for(1);
}

int launch_clahe(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_clahe_settings>(job);
    return launch_method(job, Method::Clahe, settings.tiles, settings.clip);
}

size_t clahe_workspace(const void *settings, int, int)
{
    return workspace_for(static_cast<const fsc_clahe_settings *>(settings)->tiles);
}

struct LevelsWork {
    Source source;
    fsc_histogram *totals;
};

__global__ __launch_bounds__(LEVELS) void count_levels(const LevelsWork work)
{
    __shared__ uint32_t counts[4][LEVELS];
    for (auto &channel : counts) {
        channel[threadIdx.x] = 0;
    }
    __syncthreads();
    uint32_t low = 0;
    uint32_t high = 0;
    for_each_pixel(work.source, 0, 0, work.source.width, work.source.height, [&](uint32_t pixel) {
        const uint32_t levels[4] = {byte_of(pixel, 0), byte_of(pixel, 1), byte_of(pixel, 2),
                                    luma_of(pixel)};
#pragma unroll
        for (int channel = 0; channel < 4; channel++) {
            atomicAdd(&counts[channel][levels[channel]], 1U);
        }
        low += min(min(levels[0], levels[1]), levels[2]) == 0;
        high += max(max(levels[0], levels[1]), levels[2]) == 255;
    });
    __syncthreads();
    fsc_histogram &totals = *work.totals;
    add_to_total(totals.red + threadIdx.x, counts[0][threadIdx.x]);
    add_to_total(totals.green + threadIdx.x, counts[1][threadIdx.x]);
    add_to_total(totals.blue + threadIdx.x, counts[2][threadIdx.x]);
    add_to_total(totals.luma + threadIdx.x, counts[3][threadIdx.x]);
    low = warp_total(low);
    high = warp_total(high);
    if (threadIdx.x % LANES == 0) {
        add_to_total(&totals.clipped_low, low);
        add_to_total(&totals.clipped_high, high);
    }
}

} // namespace

extern "C" const fsc_kernel fsc_histogram_kernel = {launch_histogram, histogram_workspace};
extern "C" const fsc_kernel fsc_clahe_kernel = {launch_clahe, clahe_workspace};

extern "C" int fsc_kernels_count_levels(const fsc_plane *plane, fsc_histogram *device_counts,
                                        int multiprocessors, void *stream)
{
    const cudaError_t result =
        cudaMemsetAsync(device_counts, 0, sizeof *device_counts, static_cast<cudaStream_t>(stream));
    const int blocks =
        blocks_to_count(plane->width, plane->height, multiprocessors * BLOCKS_PER_MULTIPROCESSOR);
    return result != cudaSuccess
               ? result
               : launch(count_levels, dim3(blocks), dim3(LEVELS), 0, stream,
                        LevelsWork{source_of(*plane, FSC_BORDER_REPLICATE), device_counts});
}
