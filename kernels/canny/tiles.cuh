// Canny's hysteresis within a tile. A warp holds a tile as one bit a pixel, a row to a lane.
//
// Neighbouring tiles overlap by a row or a column, so any two pixels that touch are together in
// some tile, and all that passes between tiles passes through the sides that they share. Each run
// of candidates along a side is a port. Two tiles see the same ports on the side between them.
#ifndef FSC_KERNELS_CANNY_TILES_CUH
#define FSC_KERNELS_CANNY_TILES_CUH

#include "kernels/common/bit_runs.cuh"

// From one tile to the next, which is also a tile's last column and last row.
constexpr int TILE_STEP_X = 30;
constexpr int TILE_STEP_Y = LANES - 1;
constexpr uint32_t TILE_COLUMNS = (2U << TILE_STEP_X) - 1;

// A port is numbered by half the place where it starts. A lane looks after two: the first on the
// left side or, in the warp's second half, the top; and the second on the side opposite.
constexpr int SIDE_PORTS = LANES / 2;
constexpr int LANE_PORTS = 2;
constexpr int TILE_PORTS = LANE_PORTS * LANES;

struct Port {
    bool exists;
    int column; // of its first pixel
    int row;
};

FSC_DEVICE Port port_of(uint32_t candidates, bool opposite)
{
    const int column = opposite ? TILE_STEP_X : 0;
    const int row = opposite ? TILE_STEP_Y : 0;
    const uint32_t upright = __ballot_sync(ALL_LANES, candidates >> column & 1);
    const uint32_t level = __shfl_sync(ALL_LANES, candidates, row);
    const bool is_upright = threadIdx.x < SIDE_PORTS;
    const int even = threadIdx.x % SIDE_PORTS * 2;
    const uint32_t starts = run_starts(is_upright ? upright : level) >> even & 3;
    const int place = even + starts / 2;
    return {starts != 0, is_upright ? column : place, is_upright ? place : row};
}

FSC_DEVICE uint32_t widen(uint32_t bits)
{
    return bits | bits << 1 | bits >> 1;
}

// The candidates that are joined to a seed. A round spreads by a few pixels in every direction,
// and then to the ends of the runs that it has reached.
FSC_DEVICE uint32_t flood(uint32_t seeds, uint32_t candidates)
{
    constexpr int steps = 3;
    const uint32_t reversed = __brev(candidates);
    while (true) {
        uint32_t before;
#pragma unroll
        for (int step = 0; step < steps; step++) {
            before = seeds;
            seeds = widen(seeds | from_left(seeds) | from_right(seeds)) & candidates;
        }
        if (!__any_sync(ALL_LANES, seeds != before)) {
            return seeds;
        }
        seeds = fill_upwards(seeds, candidates) | __brev(fill_upwards(__brev(seeds), reversed));
    }
}

// A union-find over the runs in a tile's rows, in shared memory. A parent has a lower number than
// its child. The numbers below the first row's are the ports'.
struct TileSets {
    static constexpr int ROW_NODES = WORD_BITS / 2 + 1; // odd, so that lanes use different banks
    uint32_t parents[TILE_PORTS + LANES * ROW_NODES];

    // The run that holds the lowest of `pixels`, in a row whose runs begin at `starts`.
    FSC_DEVICE static uint32_t node_at(int row, uint32_t starts, uint32_t pixels)
    {
        return TILE_PORTS - 1 + row * ROW_NODES + __popc(starts & (pixels ^ (pixels - 1)));
    }

    // Rem's method: the higher node moves under the lower, and its old parent is joined in turn.
    FSC_DEVICE void join(uint32_t first, uint32_t second)
    {
        while (first != second) {
            const uint32_t high = max(first, second);
            second = min(first, second);
            const uint32_t parent = atomicMin(parents + high, second);
            first = parent == high ? second : parent;
        }
    }

    // A run's parent is the first run that it touches in the row above. Only the few that touch
    // more than one need a join.
    FSC_DEVICE void connect(uint32_t pixels)
    {
        const int row = threadIdx.x;
        const uint32_t from_above = from_left(pixels);
        const uint32_t above = row > 0 ? from_above : 0;
        uint32_t further = 0; // where those other runs start
        uint32_t node = TILE_PORTS + row * ROW_NODES;
        for (uint32_t rest = pixels; rest; node++) {
            const uint32_t run = first_run(rest);
            const uint32_t touched = run_starts(above & widen(run));
            parents[node] = touched ? node_at(row - 1, run_starts(above), touched) : node;
            further |= touched & (touched - 1);
            rest &= ~run;
        }
        __syncwarp();
        for (; further; further &= further - 1) {
            join(node_at(row - 1, run_starts(above), further),
                 node_at(row, run_starts(pixels), further >> 1));
        }
        __syncwarp();
    }

    FSC_DEVICE uint32_t root_of(uint32_t node) const
    {
        while (parents[node] != node) {
            node = parents[node];
        }
        return node;
    }
};

constexpr uint32_t SETTLED = TILE_PORTS;

// For each of a lane's ports, the tile's first port that is joined to it through `weak` pixels; or
// SETTLED if it is strong or does not exist.
FSC_DEVICE void group_ports(TileSets &sets, uint32_t candidates, uint32_t weak,
                            uint32_t (&leaders)[LANE_PORTS])
{
    sets.connect(weak);
    uint32_t roots[LANE_PORTS];
#pragma unroll
    for (int index = 0; index < LANE_PORTS; index++) {
        const Port port = port_of(candidates, index);
        const uint32_t line = __shfl_sync(ALL_LANES, weak, port.row);
        const uint32_t pixel = port.exists ? line & 1U << port.column : 0;
        roots[index] = pixel ? sets.root_of(sets.node_at(port.row, run_starts(line), pixel)) : 0;
    }
    __syncwarp();
#pragma unroll
    for (int index = 0; index < LANE_PORTS; index++) {
        if (roots[index]) {
            atomicMin(sets.parents + roots[index], index * LANES + threadIdx.x);
        }
    }
    __syncwarp();
#pragma unroll
    for (int index = 0; index < LANE_PORTS; index++) {
        leaders[index] = roots[index] ? sets.parents[roots[index]] : SETTLED;
    }
}

#endif
