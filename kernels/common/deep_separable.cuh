// Any separable filter on one deep channel, as the same step twice: filter along the rows, and
// write the result transposed. A thread makes RUN results in a row from one stream of words, so
// most of its work is in registers. A warp's lanes take 32 different rows of a tile in shared
// memory, which an odd pitch puts in 32 different banks, and so their transposed stores coalesce.
//
// For a small radius both steps stay in one tile. For a large one the tile would be mostly halo,
// so each step is a launch, with the transposed frame in the workspace.
//
// A Filter has:  Sample, Word, radius
//                Word open(sample)
//                void slide(line, results)      results[i] from line[i] to line[i + 2 * radius]
//                sample close(Word)
#ifndef FSC_KERNELS_COMMON_DEEP_SEPARABLE_CUH
#define FSC_KERNELS_COMMON_DEEP_SEPARABLE_CUH

#include "kernels/common/deep_tile.cuh"

constexpr int RUN = 16;

// A tile `Width` results wide, on `Rows` rows of the source. The largest radius takes `Batches` of
// loads. With one, the pitch is a constant and every load is in flight at once.
template <int Width, int Rows, int LargestRadius, int Batches>
struct TileShape {
    static constexpr int WIDTH = Width;
    static constexpr int ROWS = Rows;
    static constexpr int LARGEST_RADIUS = LargestRadius;
    static constexpr int RUNS = Width / RUN;
    static constexpr int WARPS = RUNS * Rows / LANES;
    static constexpr int THREADS = WARPS * LANES;
    static constexpr int BLOCKS = blocks_at_once(THREADS);
    static constexpr int BATCHES = Batches;
    static constexpr int LOADS_ACROSS = (Width + 2 * LargestRadius) / (Batches * LANES);
    static_assert((Width + 2 * LargestRadius) % (Batches * LANES) == 0, "loads are whole warps");

    __host__ __device__ static int pitch(int radius)
    {
        return filled_width(Width + 2 * (Batches > 1 ? radius : LargestRadius), LOADS_ACROSS) + 1;
    }

    static int bytes(int radius)
    {
        return Rows * pitch(radius) * sizeof(uint32_t);
    }

    // Where in the tile this thread's run is.
    FSC_DEVICE static int column()
    {
        return threadIdx.y % RUNS * RUN;
    }

    FSC_DEVICE static int row()
    {
        return threadIdx.y / RUNS * LANES + threadIdx.x;
    }
};

using FusedTile = TileShape<64, 64, 16, 1>;
using MediumTile = TileShape<128, 32, 32, 1>;
using LargeTile = TileShape<128, 32, 160, 2>;

template <typename Word>
FSC_DEVICE Word word_of(uint32_t bits)
{
    if constexpr (IS_FLOAT<Word>) {
        return __uint_as_float(bits);
    } else {
        return bits;
    }
}

FSC_DEVICE uint32_t bits_of(float word)
{
    return __float_as_uint(word);
}

FSC_DEVICE uint32_t bits_of(uint32_t word)
{
    return word;
}

// Filters this thread's run of the tile whose first result is at x, y. The frame holds samples, or
// else the words that the first step left.
template <typename Tile, bool OfSamples, typename Filter, typename Word>
FSC_DEVICE void filter_rows(const DeepWork<Filter> &work, int x, int y, Word (&results)[RUN])
{
    using Stored = std::conditional_t<OfSamples, typename Filter::Sample, Word>;
    const Filter &filter = work.filter;
    const int pitch = Tile::pitch(filter.radius);
    Word *tile = reinterpret_cast<Word *>(dynamic_shared());
    load_deep_tile<Stored, Tile::ROWS / Tile::WARPS, Tile::LOADS_ACROSS, Tile::BATCHES>(
        work.frames, x - filter.radius, y, Tile::WIDTH + 2 * filter.radius,
        [&](int row, int column, uint32_t bits) {
            tile[row * pitch + column] = OfSamples ? filter.open(bits) : word_of<Word>(bits);
        });
    __syncthreads();
    filter.slide(tile + Tile::row() * pitch + Tile::column(), results);
}

template <typename Filter>
__global__ __launch_bounds__(FusedTile::THREADS,
                             FusedTile::BLOCKS) void filter_both_ways(const DeepWork<Filter> work)
{
    using Tile = FusedTile;
    using Word = typename Filter::Word;
    const Filter &filter = work.filter;
    const int height = Tile::ROWS - 2 * filter.radius;
    const int x = blockIdx.x * Tile::WIDTH;
    const int y = blockIdx.y * height;
    Word results[RUN];
    filter_rows<Tile, true>(work, x, y - filter.radius, results);

    constexpr int pitch = Tile::ROWS + 1;
    Word *transposed = reinterpret_cast<Word *>(dynamic_shared());
    __syncthreads();
#pragma unroll
    for (int index = 0; index < RUN; index++) {
        transposed[(Tile::column() + index) * pitch + Tile::row()] = results[index];
    }
    __syncthreads();

    // A run that passes the tile's last row reads on into other words, for results that it drops.
    const int column = threadIdx.y % (Tile::WIDTH / LANES) * LANES + threadIdx.x;
    const int row = threadIdx.y / (Tile::WIDTH / LANES) * RUN;
    const int wanted = min(height, work.frames.height - y) - row;
    if (wanted <= 0) {
        return;
    }
    filter.slide(transposed + column * pitch + row, results);
    uint32_t samples[RUN];
#pragma unroll
    for (int index = 0; index < RUN; index++) {
        samples[index] = filter.close(results[index]);
    }
    if (x + column < work.frames.width) {
        store_column<typename Filter::Sample>(work.frames, x + column, y + row, wanted, samples);
    }
}

template <typename Tile, bool First, typename Filter>
__global__ __launch_bounds__(Tile::THREADS,
                             Tile::BLOCKS) void filter_one_way(const DeepWork<Filter> work)
{
    using Word = typename Filter::Word;
    // Blocks in turn go down the source, so that they write side by side.
    const int x = blockIdx.y * Tile::WIDTH;
    const int y = blockIdx.x * Tile::ROWS;
    Word results[RUN];
    filter_rows<Tile, First>(work, x, y, results);
    uint32_t stored[RUN];
#pragma unroll
    for (int index = 0; index < RUN; index++) {
        stored[index] = First ? bits_of(results[index]) : work.filter.close(results[index]);
    }
    if (y + Tile::row() < work.frames.height) {
        store_column<std::conditional_t<First, Word, typename Filter::Sample>>(
            work.frames, y + Tile::row(), x + Tile::column(),
            work.frames.width - x - Tile::column(), stored);
    }
}

inline fsc_plane transposed_words(const fsc_plane &plane)
{
    fsc_plane words = plane;
    words.width = plane.height;
    words.height = plane.width;
    words.stride = round_up(plane.height, LANES) * sizeof(uint32_t);
    return words;
}

inline size_t separable_workspace(const fsc_job *job, int radius)
{
    const fsc_plane words = transposed_words(job->source);
    return radius <= FusedTile::LARGEST_RADIUS ? 0 : words.stride * words.height;
}

template <typename Tile, bool First, typename Filter>
cudaError_t launch_one_way(const fsc_cuda_job *job, const DeepWork<Filter> &work)
{
    const dim3 grid(divide_up(work.frames.height, Tile::ROWS),
                    divide_up(work.frames.width, Tile::WIDTH));
    return launch_batch(filter_one_way<Tile, First, Filter>, job, grid, dim3(LANES, Tile::WARPS),
                        Tile::bytes(work.filter.radius), work);
}

template <typename Tile, typename Filter>
cudaError_t launch_each_way(const fsc_cuda_job *job, fsc_border border, const Filter &filter)
{
    const fsc_plane words = in_workspace(job, transposed_words(job->job.source));
    const DeepWork<Filter> across = {DeepFrames(job->job.source, words, border), filter};
    const DeepWork<Filter> down = {DeepFrames(words, job->job.destination, border), filter};
    const cudaError_t result = launch_one_way<Tile, true>(job, across);
    return result != cudaSuccess ? result : launch_one_way<Tile, false>(job, down);
}

template <typename Filter>
cudaError_t launch_separable(const fsc_cuda_job *job, fsc_border border, const Filter &filter)
{
    const fsc_plane &source = job->job.source;
    if (filter.radius <= FusedTile::LARGEST_RADIUS) {
        const dim3 grid(divide_up(source.width, FusedTile::WIDTH),
                        divide_up(source.height, FusedTile::ROWS - 2 * filter.radius));
        return launch_batch(filter_both_ways<Filter>, job, grid, dim3(LANES, FusedTile::WARPS),
                            FusedTile::bytes(filter.radius),
                            DeepWork<Filter>{DeepFrames(job, border), filter});
    }
    return filter.radius <= MediumTile::LARGEST_RADIUS
               ? launch_each_way<MediumTile>(job, border, filter)
               : launch_each_way<LargeTile>(job, border, filter);
}

#endif
