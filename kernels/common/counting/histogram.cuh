// The filters that a histogram decides (Otsu, equalize, CLAHE), in three launches with no wait on
// the host: blocks count in shared memory and add up in the workspace, one block for each tile
// turns counts into a table, and a strip maps the frame. Otsu and equalize have a single tile.
#ifndef FSC_KERNELS_COMMON_COUNTING_HISTOGRAM_CUH
#define FSC_KERNELS_COMMON_COUNTING_HISTOGRAM_CUH

#include "kernels/common/counting/pixels.cuh"
#include "kernels/common/grey_words.cuh"
#include "kernels/common/strip.cuh"
#include "kernels/common/tiling.h"

constexpr int MAPPED_ROWS = 4;
constexpr int GREY_ROWS = 8;

struct TableWork {
    static constexpr bool IS_PLAIN_TABLE = true; // `map` is as it is here
    Frames frames;
    fsc_tiling tiling;
    PerFrame<uint32_t> counts; // LEVELS for each tile, as are the tables
    PerFrame<uint8_t> tables;

    FSC_DEVICE uint32_t tile_area() const
    {
        return tiling.tile_width * tiling.tile_height;
    }

    // The result for a pixel's luma. A filter with several tiles has its own.
    FSC_DEVICE uint32_t map(int, int, uint32_t level) const
    {
        return tables[level];
    }
};

inline size_t table_workspace(int tiles)
{
    return tiles * tiles * LEVELS * (sizeof(uint32_t) + sizeof(uint8_t));
}

inline TableWork table_work(const fsc_cuda_job *job, int tiles)
{
    const fsc_plane &plane = job->job.source;
    return {frames_of(job, FSC_BORDER_REFLECT), fsc_tiling_for(plane.width, plane.height, tiles),
            in_workspace<uint32_t>(job),
            in_workspace<uint8_t>(job, tiles * tiles * LEVELS * sizeof(uint32_t))};
}

// Each file that includes this has its own copy of the kernels.
namespace
{

__global__ __launch_bounds__(LEVELS) void count_luma(const TableWork work)
{
    __shared__ uint32_t counts[LEVELS];
    const fsc_tiling &grid = work.tiling;
    counts[threadIdx.x] = 0;
    __syncthreads();
    for_each_pixel(work.frames.source, blockIdx.y % grid.tiles * grid.tile_width,
                   blockIdx.y / grid.tiles * grid.tile_height, grid.tile_width, grid.tile_height,
                   [&](uint32_t pixel) { atomicAdd(counts + luma_of(pixel), 1U); });
    __syncthreads();
    add_to_total(work.counts + blockIdx.y * LEVELS + threadIdx.x, counts[threadIdx.x]);
}

template <typename Work>
__global__ __launch_bounds__(STRIP_THREADS) void map_luma(const Work work)
{
    const Source &source = work.frames.source;
    Strip strip(MAPPED_ROWS, 0);
    // From the bottom up: the rows that were counted last are still in the cache.
    strip.y = (gridDim.y * STRIP_WARPS - 1) * MAPPED_ROWS - strip.y;
    if (!in_frame(work.frames, strip.x, strip.y)) {
        return;
    }
    Quad quads[MAPPED_ROWS];
    load_quads<MAPPED_ROWS>(source, strip.x, strip.y, quads);
#pragma unroll
    for (int index = 0; index < 4 * MAPPED_ROWS; index++) {
        uint32_t &pixel = quads[index / 4].at[index % 4];
        pixel = work.map(min(strip.x + index % 4, source.width - 1),
                         min(strip.y + index / 4, source.height - 1), luma_of(pixel));
    }
    store_levels<MAPPED_ROWS>(work.frames, strip.x, strip.y, quads);
}

// The same two for a grey frame that is one tile, whose bytes are the lumas already.
__global__ __launch_bounds__(LEVELS) void count_grey(const TableWork work)
{
    __shared__ uint32_t counts[LEVELS];
    const Source &source = work.frames.source;
    const int across = divide_up(source.width, 4);
    counts[threadIdx.x] = 0;
    __syncthreads();
    for (int item = blockIdx.x * LEVELS + threadIdx.x;
         item < across * divide_up(source.height, GREY_ROWS); item += gridDim.x * LEVELS) {
        const int x = item % across * 4;
        const int y = item / across * GREY_ROWS;
        uint32_t words[GREY_ROWS];
        load_grey_words(source, x, y, words);
        const auto count = [&](int columns, int rows) {
#pragma unroll
            for (int index = 0; index < 4 * GREY_ROWS; index++) {
                if (index % 4 < columns && index / 4 < rows) {
                    atomicAdd(counts + byte_of(words[index / 4], index % 4), 1U);
                }
            }
        };
        if (in_frame(work.frames, x + 3, y + GREY_ROWS - 1)) {
            count(4, GREY_ROWS); // with no checks
        } else {
            count(source.width - x, source.height - y);
        }
    }
    __syncthreads();
    add_to_total(work.counts + threadIdx.x, counts[threadIdx.x]);
}

__global__ __launch_bounds__(STRIP_THREADS) void map_grey(const TableWork work)
{
    __shared__ uint8_t table[LEVELS];
    const Strip strip(GREY_ROWS, 0);
    uint32_t words[GREY_ROWS];
    load_grey_words(work.frames.source, strip.x, strip.y, words);
    for (int level = threadIdx.y * LANES + threadIdx.x; level < LEVELS; level += STRIP_THREADS) {
        table[level] = work.tables[level];
    }
    __syncthreads();
    Quad levels[GREY_ROWS];
#pragma unroll
    for (int index = 0; index < 4 * GREY_ROWS; index++) {
        levels[index / 4].at[index % 4] = table[byte_of(words[index / 4], index % 4)];
    }
    store_levels<GREY_ROWS>(work.frames, strip.x, strip.y, levels);
}

template <typename Work>
cudaError_t launch_tables(const fsc_cuda_job *job, void (*build_table)(Work), const Work &work)
{
    const int tile_count = work.tiling.tiles * work.tiling.tiles;
    const int sharers =
        blocks_to_count(work.tiling.tile_width, work.tiling.tile_height,
                        blocks_for_a_frame(job, BLOCKS_PER_MULTIPROCESSOR) / tile_count);
    const bool grey = Work::IS_PLAIN_TABLE && has_grey_words(job);
    cudaError_t result = clear_items(job, work.counts, tile_count * LEVELS);
    if (result == cudaSuccess) {
        result = launch_batch<TableWork>(grey ? count_grey : count_luma, job,
                                         dim3(sharers, tile_count), dim3(LEVELS), 0, work);
    }
    if (result == cudaSuccess) {
        result = launch_batch(build_table, job, dim3(tile_count), dim3(LEVELS), 0, work);
    }
    if (result != cudaSuccess) {
        return result;
    }
    return grey ? launch_strips<TableWork>(map_grey, job, GREY_ROWS, 0, work)
                : launch_strips(map_luma<Work>, job, MAPPED_ROWS, 0, work);
}

} // namespace

#endif
