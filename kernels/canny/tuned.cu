// Canny, in three launches whatever the picture. A block covers four tiles side by side. For
// pixels its warps are strips, one above another; for bits each warp takes a tile.
//
// 1. flood_tiles finds the ridges and floods each tile from its strong pixels, which gives most of
//    the edges. It notes which of the tile's weak ports are joined within it.
// 2. join_tiles joins each port to its twin in the next tile.
// 3. paint_edges floods from the ports that proved to be strong, and writes the frame.
//
// So the pixels cross memory once each way, as in a copy.
#include "kernels/canny/port_sets.cuh"
#include "kernels/canny/ridges.cuh"
#include "kernels/canny/tiles.cuh"
#include "kernels/common/strip.cuh"

namespace
{

constexpr int BLOCK_TILES = STRIP_WARPS;
constexpr int BLOCK_WIDTH = BLOCK_TILES * TILE_STEP_X;
constexpr int ROWS = LANES / STRIP_WARPS;
constexpr int FLOOD_BLOCKS = 5; // on a multiprocessor: any more, and registers spill
static_assert(BLOCK_WIDTH == strip_width(RIDGE_HALO), "a strip is as wide as a block's tiles");

struct CannyWork {
    Frames frames;
    Thresholds thresholds;
    PerFrame<uint2> rows;       // of each tile: its candidates, and the edges found within it
    PerFrame<uint32_t> parents; // of each tile's ports
};

// Tiles count from 1, which leaves node 0 free.
FSC_DEVICE uint32_t own_tile()
{
    return (blockIdx.y * gridDim.x + blockIdx.x) * BLOCK_TILES + threadIdx.y + 1;
}

FSC_DEVICE uint32_t own_port(int index)
{
    return own_tile() * TILE_PORTS + index * LANES + threadIdx.x;
}

FSC_DEVICE int strip_top()
{
    return blockIdx.y * TILE_STEP_Y + threadIdx.y * ROWS;
}

// The low halves of eight bytes.
FSC_DEVICE uint32_t pack_halves(uint32_t first, uint32_t second)
{
    first &= 0x0F0F0F0F;
    second &= 0x0F0F0F0F;
    return even_bytes(first | first >> 4, second | second >> 4);
}

// Classifies the block's pixels, and returns a lane's row of its tile: the candidates, and the
// strong ones among them.
template <bool L2>
FSC_DEVICE uint2 classify_tile_row(const CannyWork &work)
{
    constexpr int word_pixels = 16;
    __shared__ uint32_t lines[LANES][LANES / 4 + 1];
    const int quad = (threadIdx.x + LANES - 1) % LANES; // the first lane's is only halo
    classify<L2, ROWS, sizeof *lines>(
        work.frames.source, work.thresholds, Strip(ROWS, RIDGE_HALO).x, strip_top(),
        reinterpret_cast<uint8_t *>(lines[threadIdx.y * ROWS]) + quad);
    __syncthreads();
    const uint32_t left = threadIdx.y * TILE_STEP_X;
    const uint32_t *words = lines[threadIdx.x] + left / word_pixels;
    const auto bits = [&](int shift) {
        return __funnelshift_r(pack_halves(words[0] >> shift, words[1] >> shift),
                               pack_halves(words[2] >> shift, 0), left % word_pixels);
    };
    const uint32_t candidates = bits(0) & TILE_COLUMNS;
    return make_uint2(candidates, candidates & bits(4));
}

template <bool L2>
__global__ __launch_bounds__(STRIP_THREADS, FLOOD_BLOCKS) void flood_tiles(const CannyWork work)
{
    __shared__ TileSets sets[BLOCK_TILES];
    const uint2 row = classify_tile_row<L2>(work);
    const uint32_t candidates = row.x;
    const uint32_t edges = flood(row.y, candidates);
    work.rows[own_tile() * LANES + threadIdx.x] = make_uint2(candidates, edges);

    uint32_t leaders[LANE_PORTS];
    group_ports(sets[threadIdx.y], candidates, candidates & ~edges, leaders);
#pragma unroll
    for (int index = 0; index < LANE_PORTS; index++) {
        work.parents[own_port(index)] =
            leaders[index] == SETTLED ? STRONG_NODE : own_tile() * TILE_PORTS + leaders[index];
    }
}

// A thread for each port on a tile's left and top.
__global__ __launch_bounds__(STRIP_THREADS) void join_tiles(const CannyWork work)
{
    const bool left = threadIdx.x < SIDE_PORTS;
    if (left ? blockIdx.x == 0 && threadIdx.y == 0 : blockIdx.y == 0) {
        return;
    }
    const uint32_t twin = own_port(1) - (left ? 1 : gridDim.x * BLOCK_TILES) * TILE_PORTS;
    const uint32_t node = join(work.parents, work.parents[own_port(0)], work.parents[twin]);
    // Threads that all shorten their paths at once flatten a long line in a few steps, where the
    // few that must find its root would walk it alone.
    find_root(work.parents, node);
}

// All the edges in a lane's row of its tile.
FSC_DEVICE uint32_t finish_tile_row(const CannyWork &work)
{
    __shared__ uint32_t tile_seeds[BLOCK_TILES][LANES];
    uint32_t *seeds = tile_seeds[threadIdx.y];
    const uint2 row = work.rows[own_tile() * LANES + threadIdx.x];
    seeds[threadIdx.x] = row.y;
    __syncwarp();
#pragma unroll
    for (int index = 0; index < LANE_PORTS; index++) {
        const bool strong = find_root(work.parents, own_port(index)) == STRONG_NODE;
        const Port port = port_of(row.x, index);
        if (port.exists && strong) {
            atomicOr(seeds + port.row, 1U << port.column);
        }
    }
    __syncwarp();
    return flood(seeds[threadIdx.x], row.x);
}

__global__ __launch_bounds__(STRIP_THREADS) void paint_edges(const CannyWork work)
{
    constexpr int spare_bits = WORD_BITS - TILE_STEP_X;
    __shared__ uint32_t edges[LANES][BLOCK_TILES + 1];
    edges[threadIdx.x][threadIdx.y] = finish_tile_row(work);
    __syncthreads();
    const uint32_t column = threadIdx.x * 4;
    if (column >= BLOCK_WIDTH) {
        return;
    }
    Quad levels[ROWS];
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        // A quad may end in the next tile.
        const uint32_t *words = edges[threadIdx.y * ROWS + row] + column / TILE_STEP_X;
        const uint32_t bits =
            __funnelshift_r(words[0] << spare_bits, words[1], column % TILE_STEP_X + spare_bits);
#pragma unroll
        for (int index = 0; index < 4; index++) {
            levels[row].at[index] = bits >> index & 1 ? 255 : 0;
        }
    }
    // The next block writes the last row too, and the same.
    store_levels<ROWS>(work.frames, blockIdx.x * BLOCK_WIDTH + column, strip_top(), levels);
}

dim3 grid_of(const fsc_job &job)
{
    return dim3(divide_up(job.source.width, BLOCK_WIDTH),
                divide_up(job.source.height, TILE_STEP_Y));
}

size_t count_tiles(dim3 grid)
{
    return static_cast<size_t>(grid.x) * grid.y * BLOCK_TILES + 1;
}

size_t canny_workspace(const fsc_job *job)
{
    return count_tiles(grid_of(*job)) * (LANES * sizeof(uint2) + TILE_PORTS * sizeof(uint32_t));
}

int launch_canny(const fsc_cuda_job *job)
{
    const auto &settings = settings_of<fsc_canny_settings>(job);
    const dim3 grid = grid_of(job->job);
    const CannyWork work = {frames_of(job),
                            {static_cast<float>(settings.low), static_cast<float>(settings.high)},
                            in_workspace<uint2>(job),
                            in_workspace<uint32_t>(job, count_tiles(grid) * LANES * sizeof(uint2))};
    void (*const kernels[])(CannyWork) = {settings.l2 ? flood_tiles<true> : flood_tiles<false>,
                                          join_tiles, paint_edges};
    for (const auto kernel : kernels) {
        const cudaError_t result =
            launch_batch(kernel, job, grid, dim3(LANES, STRIP_WARPS), 0, work);
        if (result != cudaSuccess) {
            return result;
        }
    }
    return cudaSuccess;
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_canny_cuda = {launch_canny, canny_workspace};
