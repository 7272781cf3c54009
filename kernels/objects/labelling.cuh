// Connected components by union-find over runs, in the same launches whatever the picture.
//
// label_tiles packs the mask and joins each tile's runs in shared memory. The first run of each set
// that it finds is a tile root, and only those are left for join_tiles to join across the tiles'
// borders. A third launch, the caller's, calls settle_tile_roots. Nodes are in reading order, so a
// component's root is its first run.
#ifndef FSC_KERNELS_OBJECTS_LABELLING_CUH
#define FSC_KERNELS_OBJECTS_LABELLING_CUH

#include "kernels/common/union_find.h"
#include "kernels/objects/contacts.h"
#include "kernels/objects/settings.h"
#include "kernels/objects/tiles.cuh"

// A word and the one to its left, with the nodes of their first runs.
struct WordPair {
    uint32_t bits;
    uint32_t left;
    uint32_t node;
    uint32_t left_node;

    FSC_DEVICE uint32_t left_neighbours() const
    {
        return bits << 1 | left >> (WORD_BITS - 1);
    }

    FSC_DEVICE bool is_bridged() const
    {
        return bits & left_neighbours() & 1;
    }

    FSC_DEVICE uint32_t last_on_left() const
    {
        return left_node + __popc(run_starts(left)) - 1;
    }

    FSC_DEVICE uint32_t last_through(int bit) const
    {
        const uint32_t runs = runs_through(bits, bit);
        return runs > 0 ? node + runs - 1 : last_on_left();
    }
};

FSC_DEVICE uint32_t contacts_of(const Labels &labels, const WordPair &upper, const WordPair &lower)
{
    return fsc_contacts(upper.bits, upper.left_neighbours(), lower.bits, lower.left_neighbours(),
                        !labels.background);
}

// The bits of a word that are on the frame's edge.
FSC_DEVICE uint32_t edge_bits(const Source &mask, const TileWord &word)
{
    const int last = mask.width - 1;
    const uint32_t ends =
        (word.column == 0 ? 1 : 0) | (word.column == last / WORD_BITS ? 1U << last % WORD_BITS : 0);
    return word.y == 0 || word.y == mask.height - 1 ? ~0U : ends;
}

FSC_DEVICE void add_summary(uint32_t *summary, uint32_t part)
{
    atomicAdd(summary, part & ~FSC_AT_EDGE);
    if (part & FSC_AT_EDGE) {
        atomicOr(summary, FSC_AT_EDGE);
    }
}

// Within a tile, an odd gap between the words' nodes keeps them in different banks.
constexpr int TILE_NODE_GAP = MOST_RUNS + 1;

struct TileForest {
    uint32_t bits[TILE_THREADS];
    uint16_t roots[TILE_THREADS * TILE_NODE_GAP]; // as they were after the last round
    uint32_t parents[TILE_THREADS * TILE_NODE_GAP];
    uint32_t busy_round;

    FSC_DEVICE WordPair pair_at(uint32_t thread) const
    {
        return {bits[thread], thread % TILE_COLUMNS > 0 ? bits[thread - 1] : 0,
                thread * TILE_NODE_GAP, (thread - 1) * TILE_NODE_GAP};
    }

    // False if the two were in one set already.
    FSC_DEVICE bool hook(uint32_t first, uint32_t second)
    {
        first = roots[first];
        second = roots[second];
        if (first != second) {
            atomicMin(parents + max(first, second), min(first, second));
        }
        return first != second;
    }

    // A walk that comes to where the last one began ends as that one did. In a chequerboard, each
    // would otherwise cross the whole tile.
    FSC_DEVICE void find_roots(uint32_t first, uint32_t end)
    {
        uint32_t last_start = ~0U;
        uint32_t last_root = 0;
        for (uint32_t node = first; node < end; node++) {
            uint32_t root = roots[node];
            while (root != last_start && parents[root] != root) {
                root = parents[root];
            }
            last_root = root == last_start ? last_root : root;
            last_start = roots[node];
            roots[node] = last_root;
        }
    }
};

// In a round, each root is hooked to the lowest that it touches, and then each run finds its new
// root. A contact is tried again until both its runs have the same.
FSC_DEVICE void join_within_tile(const Labels &labels, TileForest &tile, uint32_t bits)
{
    const uint32_t first = threadIdx.x * TILE_NODE_GAP;
    const uint32_t end = first + __popc(run_starts(bits));
    tile.bits[threadIdx.x] = bits;
    if (threadIdx.x == 0) {
        tile.busy_round = 0;
    }
    for (uint32_t node = first; node < end; node++) {
        tile.parents[node] = tile.roots[node] = node;
    }
    __syncthreads();
    const WordPair here = tile.pair_at(threadIdx.x);
    const WordPair above =
        threadIdx.x >= TILE_COLUMNS ? tile.pair_at(threadIdx.x - TILE_COLUMNS) : WordPair{};
    uint32_t contacts = contacts_of(labels, above, here);
    bool bridged = here.is_bridged();
    for (uint32_t round = 1;; round++) {
        bridged = bridged && tile.hook(here.last_on_left(), first);
        for (uint32_t rest = contacts; rest; rest &= rest - 1) {
            const int bit = __ffs(rest) - 1;
            contacts ^= tile.hook(above.last_through(bit), here.last_through(bit)) ? 0 : 1U << bit;
        }
        if (__any_sync(ALL_LANES, bridged || contacts) && threadIdx.x % LANES == 0) {
            atomicMax(&tile.busy_round, round);
        }
        __syncthreads();
        if (tile.busy_round != round) {
            return;
        }
        tile.find_roots(first, end);
        __syncthreads();
    }
}

// Writes the summaries of a word's tile roots. They are added up in the place of the tile's
// parents.
FSC_DEVICE void summarise_tile(const Labels &labels, TileForest &tile, const TileWord &word,
                               uint32_t tile_roots)
{
    const uint32_t first = threadIdx.x * TILE_NODE_GAP;
    uint32_t *summaries = tile.parents;
    for (uint32_t rest = tile_roots; rest; rest &= rest - 1) {
        summaries[first + __ffs(rest) - 1] = 0;
    }
    __syncthreads();
    for (uint32_t rest = tile.bits[threadIdx.x], node = first; rest; node++) {
        const uint32_t run = first_run(rest);
        const bool at_edge = run & edge_bits(labels.mask, word);
        add_summary(summaries + tile.roots[node], __popc(run) | (at_edge ? FSC_AT_EDGE : 0));
        rest &= ~run;
    }
    __syncthreads();
    for (uint32_t rest = tile_roots; rest; rest &= rest - 1) {
        const int run = __ffs(rest) - 1;
        labels.summaries[word.index * MOST_RUNS + run] = summaries[first + run];
    }
}

static __global__ __launch_bounds__(TILE_THREADS) void label_tiles(const Labels labels)
{
    __shared__ TileForest tile;
    const TileWord word(labels, threadIdx.x);
    const uint32_t bits = pack_word(labels, word);
    join_within_tile(labels, tile, bits);
    uint32_t tile_roots = 0;
    for (int run = 0; run < __popc(run_starts(bits)); run++) {
        const uint32_t node = threadIdx.x * TILE_NODE_GAP + run;
        const uint32_t root = tile.roots[node];
        tile_roots |= root == node ? 1U << run : 0;
        labels.parents[word.index * MOST_RUNS + run] =
            TileWord(labels, root / TILE_NODE_GAP).index * MOST_RUNS + root % TILE_NODE_GAP;
    }
    if (word.exists) {
        labels.bits[word.index] = bits;
        labels.tile_roots[word.index] = tile_roots;
    }
    if (labels.summaries.first) {
        summarise_tile(labels, tile, word, tile_roots);
    }
}

// Joins two runs for each lane that has any, unless the lane before is joining the same two sets.
FSC_DEVICE void join_unless_repeated(const Labels &labels, bool any, uint32_t first,
                                     uint32_t second)
{
    first = any ? shared_read(labels.parents + first) : 0;
    second = any ? shared_read(labels.parents + second) : 0;
    const uint2 before = make_uint2(from_left(first), from_left(second));
    if (first != second && (threadIdx.x % LANES == 0 || before.x != first || before.y != second)) {
        join_sets(labels.parents, first, second);
    }
}

// A join mostly waits for memory, so each has a thread. A warp takes each word of the tile's top
// row, with a contact to a lane. Two more take its left side, with a row to a lane: one for the
// runs that go on from the left, and one for the contacts across a corner.
constexpr int BORDER_THREADS = (TILE_COLUMNS + 2) * LANES;
static_assert(TILE_ROWS == LANES);

static __global__ __launch_bounds__(BORDER_THREADS) void join_tiles(const Labels labels)
{
    const int lane = threadIdx.x % LANES;
    const int warp = threadIdx.x / LANES;
    const bool at_top = warp < TILE_COLUMNS;
    const TileWord word(labels, at_top ? warp : lane * TILE_COLUMNS);
    const auto pair_at = [&](uint32_t at) {
        return WordPair{labels.bits[at], word.column > 0 ? labels.bits[at - 1] : 0, at * MOST_RUNS,
                        (at - 1) * MOST_RUNS};
    };
    const WordPair here = word.exists ? pair_at(word.index) : WordPair{};
    if (warp == TILE_COLUMNS) {
        join_unless_repeated(labels, here.is_bridged(), here.last_on_left(), here.node);
        return;
    }
    const WordPair above =
        word.exists && word.y > 0 ? pair_at(word.index - labels.columns) : WordPair{};
    uint32_t contacts = contacts_of(labels, above, here) & (at_top ? ~0U : 1);
    for (int earlier = 0; at_top && earlier < lane && contacts; earlier++) {
        contacts &= contacts - 1;
    }
    const int bit = contacts ? __ffs(contacts) - 1 : 0;
    join_unless_repeated(labels, contacts, above.last_through(bit), here.last_through(bit));
}

static inline cudaError_t launch_labelling(const Labels &labels, const fsc_cuda_job *job)
{
    const cudaError_t result = launch_tiles(label_tiles, labels, job, labels);
    return result == cudaSuccess ? launch_tiles(join_tiles, labels, job, labels, BORDER_THREADS)
                                 : result;
}

// Gives each of a word's tile roots its component's root as a parent, and its summary too. Any
// run's root is then its grandparent. Returns a bit for each of the word's runs that is a root.
FSC_DEVICE uint32_t settle_tile_roots(const Labels &labels, int word)
{
    uint32_t roots = 0;
    for (uint32_t rest = labels.tile_roots[word]; rest; rest &= rest - 1) {
        const uint32_t node = word * MOST_RUNS + __ffs(rest) - 1;
        const uint32_t root = find_root(labels.parents, node);
        if (root == node) {
            roots |= rest & -rest;
            continue;
        }
        labels.parents[node] = root;
        if (labels.summaries.first) {
            add_summary(labels.summaries + root, labels.summaries[node]);
        }
    }
    return roots;
}

#endif
