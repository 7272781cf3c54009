// Canny's hysteresis, in three launches whatever the picture, on one bit a pixel.
//
// A warp floods each 32x32 tile from its strong pixels, a row to a lane, which settles most of an
// image. The weak pixels that are left are numbered as horizontal runs. A thread for each run then
// joins it to its neighbours by union-find, in which every strong pixel is node 0; and a last
// launch promotes the runs whose root is 0.
#ifndef FSC_KERNELS_CANNY_HYSTERESIS_CUH
#define FSC_KERNELS_CANNY_HYSTERESIS_CUH

#include "kernels/common/bit_runs.cuh"

constexpr int HYSTERESIS_THREADS = 256;
constexpr int MOST_THREADS = 2048; // on a multiprocessor
constexpr uint32_t STRONG_NODE = 0;

// A word is 32 pixels of a row. Words are stored column by column, so a tile's are together.
struct EdgeMap {
    int columns; // of words
    int height;
    uint8_t *classes; // row by row, a byte to a quad: candidates, and above them the strong ones
    uint32_t *strong;
    uint2 *weak; // the bits still undecided, and the node of their first run
    uint32_t *node_count;
    uint32_t *places; // of each node's first pixel: word * WORD_BITS + bit
    uint32_t *parents;
};

// The low halves of eight bytes.
FSC_DEVICE uint32_t pack_halves(uint32_t first, uint32_t second)
{
    first &= 0x0F0F0F0F;
    second &= 0x0F0F0F0F;
    return even_bytes(first | first >> 4, second | second >> 4);
}

FSC_DEVICE uint32_t widen(uint32_t bits)
{
    return bits | bits << 1 | bits >> 1;
}

FSC_DEVICE uint32_t flood(uint32_t strong, uint32_t candidates)
{
    // Whatever a winding path leaves undone, the union-find does.
    constexpr int most_steps = 40;
    const uint32_t reversed = __brev(candidates);
    for (int step = 0; step < most_steps; step++) {
        const uint32_t seeds = widen(strong | from_left(strong) | from_right(strong)) & candidates;
        if (!__any_sync(ALL_LANES, seeds != strong)) {
            break;
        }
        strong = fill_upwards(seeds, candidates) | __brev(fill_upwards(__brev(seeds), reversed));
    }
    return strong;
}

FSC_DEVICE uint32_t node_at(uint2 weak, int bit)
{
    return weak.y + runs_through(weak.x, bit) - 1;
}

// Gives each of a lane's runs, numbered within the tile, the first that touches it in the lane
// above as its parent. A line then costs the union-find one node a tile, and not one a row.
FSC_DEVICE void link_upwards(uint16_t *parents, uint2 weak)
{
    const uint2 above = make_uint2(from_left(weak.x), from_left(weak.y));
    uint32_t node = weak.y;
    for (uint32_t rest = weak.x; rest; node++) {
        const uint32_t run = first_run(rest);
        const uint32_t uppers = threadIdx.x > 0 ? above.x & widen(run) : 0;
        parents[node] = uppers ? node_at(above, __ffs(uppers) - 1) : node;
        rest &= ~run;
    }
}

static __global__ __launch_bounds__(HYSTERESIS_THREADS) void flood_tiles(const EdgeMap map)
{
    constexpr int warps = HYSTERESIS_THREADS / LANES;
    __shared__ uint32_t warp_runs[warps];
    __shared__ uint32_t block_first;
    __shared__ uint16_t tile_parents[warps][LANES * WORD_BITS / 2];
    const int lane = threadIdx.x;
    const int column = blockIdx.x * warps + threadIdx.y;
    const int y = blockIdx.y * LANES + lane;
    const bool inside = column < map.columns && y < map.height;
    const uint2 classes = inside ? reinterpret_cast<uint2 *>(map.classes)[y * map.columns + column]
                                 : make_uint2(0, 0);
    const uint32_t candidates = pack_halves(classes.x, classes.y);
    const uint32_t strong = flood(pack_halves(classes.x >> 4, classes.y >> 4), candidates);
    const uint32_t weak = candidates & ~strong;

    // One atomic numbers all of the block's runs.
    uint32_t starts = run_starts(weak);
    const uint32_t through = warp_prefix(__popc(starts));
    if (lane == LANES - 1) {
        warp_runs[threadIdx.y] = through;
    }
    __syncthreads();
    const uint32_t runs = lane < warps ? warp_runs[lane] : 0;
    const uint32_t earlier = warp_total(lane < static_cast<int>(threadIdx.y) ? runs : 0);
    if (threadIdx.y == warps - 1 && lane == LANES - 1) {
        block_first = atomicAdd(map.node_count, earlier + through);
    }
    uint16_t *parents = tile_parents[threadIdx.y];
    uint32_t node = through - __popc(starts);
    link_upwards(parents, make_uint2(weak, node));
    __syncthreads();
    if (!inside) {
        return;
    }
    const uint32_t tile_first = block_first + earlier;
    const uint32_t word = column * map.height + y;
    map.strong[word] = strong;
    map.weak[word] = make_uint2(weak, tile_first + node);
    for (; starts; starts &= starts - 1, node++) {
        uint32_t root = node;
        while (parents[root] != root) {
            root = parents[root];
        }
        map.places[tile_first + node] = word * WORD_BITS + __ffs(starts) - 1;
        map.parents[tile_first + node] = tile_first + root;
    }
}

// A parent is always an ancestor with a lower number, so a stale one from the cache, or a lost
// shortcut, only lengthens a walk. Each step is published at once, for other walkers to jump by.
FSC_DEVICE uint32_t find_root(const EdgeMap &map, uint32_t start)
{
    volatile uint32_t *shortcut = map.parents + start;
    uint32_t node = start;
    while (node != STRONG_NODE) {
        const uint32_t parent = __ldca(map.parents + node);
        if (parent == node) {
            break;
        }
        if (node != start) {
            *shortcut = parent;
        }
        node = parent;
    }
    return node;
}

// Returns a node of the joined set, near its root.
FSC_DEVICE uint32_t join(const EdgeMap &map, uint32_t first, uint32_t second)
{
    while (first != second) {
        const uint32_t high = max(first, second);
        const uint32_t low = min(first, second);
        const uint32_t parent = atomicCAS(map.parents + high, high, low);
        if (parent == high) {
            return low;
        }
        first = find_root(map, parent);
        second = low;
    }
    return first;
}

FSC_DEVICE uint32_t run_at(const EdgeMap &map, uint32_t place)
{
    return fill_upwards(1U << place % WORD_BITS, map.weak[place / WORD_BITS].x);
}

template <typename Visit>
FSC_DEVICE void for_each_node(const EdgeMap &map, Visit visit)
{
    const uint32_t count = *map.node_count;
    for (uint32_t node = 1 + blockIdx.x * blockDim.x + threadIdx.x; node < count;
         node += gridDim.x * blockDim.x) {
        visit(node, map.places[node]);
    }
}

// A run joins the runs above it and in the words to its left; the others will join it.
static __global__ __launch_bounds__(HYSTERESIS_THREADS) void join_runs(const EdgeMap map)
{
    for_each_node(map, [&](uint32_t node, uint32_t place) {
        const int word = place / WORD_BITS;
        const int y = word % map.height;
        const uint32_t run = run_at(map, place);
        const uint2 above = y > 0 ? map.weak[word - 1] : make_uint2(0, 0);
        const bool at_left = place % WORD_BITS == 0 && word >= map.height;
        const bool at_right = run >> (WORD_BITS - 1) && word / map.height + 1 < map.columns;
        uint32_t touches_strong = 0;
        uint2 lefts[3] = {};
#pragma unroll
        for (int step = -1; step <= 1; step++) {
            if (y + step < 0 || y + step >= map.height) {
                continue;
            }
            touches_strong |= map.strong[word + step] & widen(run);
            if (at_left) {
                touches_strong |= map.strong[word + step - map.height] >> (WORD_BITS - 1);
                lefts[step + 1] = map.weak[word + step - map.height];
            }
            if (at_right) {
                touches_strong |= map.strong[word + step + map.height] & 1;
            }
        }
        // Gathered first, so that a warp's lanes take their turns at the slow part together.
        uint32_t uppers = run_starts(above.x & widen(run));
        if (y % LANES != 0) {
            uppers &= uppers - 1; // link_upwards took the first
        }
        uint32_t others = (touches_strong ? 8 : 0) | lefts[0].x >> (WORD_BITS - 1) |
                          lefts[1].x >> (WORD_BITS - 1) << 1 | lefts[2].x >> (WORD_BITS - 1) << 2;
        if (!(uppers | others)) {
            return;
        }
        node = map.parents[node];
        while (uppers | others) {
            uint32_t neighbour = STRONG_NODE;
            if (uppers) {
                neighbour = node_at(above, __ffs(uppers) - 1);
                uppers &= uppers - 1;
            } else {
                if (others != 8) {
                    const uint2 left = others & 1 ? lefts[0] : others & 2 ? lefts[1] : lefts[2];
                    neighbour = node_at(left, WORD_BITS - 1);
                }
                others &= others - 1;
            }
            node = join(map, node, neighbour);
        }
        // Threads that all shorten their paths at once flatten a long line in a few steps, where
        // the few that must find its root would walk it alone.
        find_root(map, node);
    });
}

static __global__ __launch_bounds__(HYSTERESIS_THREADS) void promote_runs(const EdgeMap map)
{
    for_each_node(map, [&](uint32_t node, uint32_t place) {
        const uint32_t run = run_at(map, place);
        if (find_root(map, node) == STRONG_NODE) {
            atomicOr(map.strong + place / WORD_BITS, run);
        }
    });
}

// `node_count` must be 1, for node 0. Afterwards `strong` holds every edge.
inline cudaError_t launch_hysteresis(const EdgeMap &map, int multiprocessors, void *stream)
{
    constexpr int warps = HYSTERESIS_THREADS / LANES;
    const dim3 tiles(divide_up(map.columns, warps), divide_up(map.height, LANES));
    const dim3 everywhere(multiprocessors * MOST_THREADS / HYSTERESIS_THREADS);
    cudaError_t result = launch(flood_tiles, tiles, dim3(LANES, warps), 0, stream, map);
    if (result == cudaSuccess) {
        result = launch(join_runs, everywhere, dim3(HYSTERESIS_THREADS), 0, stream, map);
    }
    if (result == cudaSuccess) {
        result = launch(promote_runs, everywhere, dim3(HYSTERESIS_THREADS), 0, stream, map);
    }
    return result;
}

#endif
