// Numbers the objects in reading order, by a prefix sum over their roots in two launches. A block
// takes a chunk of words, one to a thread. The first launch counts each chunk's roots, and in the
// second each block adds up the counts of the chunks before its own.
#ifndef FSC_KERNELS_MEASURE_NUMBERING_CUH
#define FSC_KERNELS_MEASURE_NUMBERING_CUH

#include "kernels/measure/sums.h"
#include "kernels/objects/labelling.cuh"

constexpr int CHUNK_WORDS = LANES * LANES;
// A root's parent becomes its object's number, with this bit.
constexpr uint32_t NUMBERED = 1U << 31;

struct MeasureWork {
    Labels labels;
    uint32_t *chunk_counts;
    const uint8_t *values;
    ptrdiff_t values_stride;
    float no_data;
    bool whole_values;
    uint32_t *count;
    table_slot *slots;
    uint32_t capacity;
};

struct BlockSums {
    uint32_t earlier; // over the threads before this one
    uint32_t total;
};

FSC_DEVICE BlockSums sum_over_chunk(uint32_t value)
{
    __shared__ uint32_t warp_totals[LANES];
    const uint32_t lane = threadIdx.x % LANES;
    const uint32_t warp = threadIdx.x / LANES;
    const uint32_t through = warp_prefix(value);
    if (lane == LANES - 1) {
        warp_totals[warp] = through;
    }
    __syncthreads();
    const uint32_t total = warp_totals[lane];
    __syncthreads();
    return {warp_total(lane < warp ? total : 0) + through - value, warp_total(total)};
}

// Leaves only the components' roots in `tile_roots`.
static __global__ __launch_bounds__(CHUNK_WORDS) void count_roots(const MeasureWork work)
{
    const int word = blockIdx.x * CHUNK_WORDS + threadIdx.x;
    uint32_t roots = 0;
    if (word < work.labels.words) {
        roots = settle_tile_roots(work.labels, word);
        work.labels.tile_roots[word] = roots;
    }
    const uint32_t total = sum_over_chunk(__popc(roots)).total;
    if (threadIdx.x == 0) {
        work.chunk_counts[blockIdx.x] = total;
    }
}

// Clears the objects' slots, too.
static __global__ __launch_bounds__(CHUNK_WORDS) void number_roots(const MeasureWork work)
{
    const int word = blockIdx.x * CHUNK_WORDS + threadIdx.x;
    uint32_t roots = word < work.labels.words ? work.labels.tile_roots[word] : 0;
    uint32_t some_earlier = 0;
    for (uint32_t chunk = threadIdx.x; chunk < blockIdx.x; chunk += CHUNK_WORDS) {
        some_earlier += work.chunk_counts[chunk];
    }
    const uint32_t first = sum_over_chunk(some_earlier).total;
    const BlockSums own = sum_over_chunk(__popc(roots));
    for (uint32_t number = first + own.earlier; roots; roots &= roots - 1, number++) {
        work.labels.parents[word * MOST_RUNS + __ffs(roots) - 1] = NUMBERED | number;
    }
    if (first + own.total <= work.capacity) {
        uint64_t *cleared = reinterpret_cast<uint64_t *>(work.slots + first);
        const uint32_t length = own.total * sizeof(table_slot) / sizeof *cleared;
        for (uint32_t index = threadIdx.x; index < length; index += CHUNK_WORDS) {
            cleared[index] = 0;
        }
    }
    if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 0) {
        *work.count = first + own.total;
    }
}

FSC_DEVICE uint32_t number_of(const Labels &labels, uint32_t node)
{
    while (!(node & NUMBERED)) {
        node = __ldg(labels.parents + node);
    }
    return node & ~NUMBERED;
}

#endif
