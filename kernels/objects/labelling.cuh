// Connected components by union-find over runs, in the same launches whatever the picture.
//
// A block takes a tile of 256x32 pixels, and a thread one word of it. label_tiles packs the mask
// and joins each tile's runs in shared memory, so that only one run of each piece, its tile root,
// is left to join_tiles, which works across the tiles' borders. A third launch, the caller's, calls
// settle_tile_roots. Nodes are in reading order, so a component's root is its first run.
#ifndef FSC_KERNELS_OBJECTS_LABELLING_CUH
#define FSC_KERNELS_OBJECTS_LABELLING_CUH

#include "kernels/common/bit_runs.cuh"
#include "kernels/common/frames.cuh"
#include "kernels/common/union_find.h"
#include "kernels/objects/contacts.h"
#include "kernels/objects/settings.h"

constexpr int TILE_COLUMNS = 8; // of words
constexpr int TILE_ROWS = 32;
constexpr int TILE_THREADS = TILE_COLUMNS * TILE_ROWS;
constexpr int MOST_RUNS = WORD_BITS / 2; // in a word

// To read or write pixels, a thread takes one quad in each of several rows.
constexpr int QUADS_IN_WORD = WORD_BITS / 4;
constexpr int TILE_QUADS = TILE_COLUMNS * QUADS_IN_WORD;
constexpr int QUAD_ROWS = TILE_ROWS * TILE_QUADS / TILE_THREADS;

// Run K of word W is node W * MOST_RUNS + K.
struct Labels {
    Source mask;
    bool background; // as in label_pixel
    int columns;
    int words;
    uint32_t *bits;
    uint16_t *tile_roots; // for each word, a bit for each run
    uint32_t *parents;
    uint32_t *summaries; // for each tile root, if they are wanted
};

// Hands out parts of a workspace. With none, it only finds their size.
struct Workspace {
    uintptr_t start;
    size_t size;

    template <typename Item>
    Item *take(size_t count)
    {
        const uintptr_t place = start + size;
        size += fsc_round_up(count * sizeof(Item), 128);
        return reinterpret_cast<Item *>(place);
    }
};

// It takes 2.2 bytes a pixel, most of them for runs that few pictures have.
inline Labels labels_in(Workspace &space, const Source &mask)
{
    Labels labels = {mask, false, divide_up(mask.width, WORD_BITS)};
    labels.words = labels.columns * mask.height;
    labels.bits = space.take<uint32_t>(labels.words);
    labels.tile_roots = space.take<uint16_t>(labels.words);
    labels.parents = space.take<uint32_t>(static_cast<size_t>(labels.words) * MOST_RUNS);
    return labels;
}

template <typename Work>
cudaError_t launch_tiles(void (*kernel)(Work), const Labels &labels, void *stream, const Work &work)
{
    const dim3 tiles(divide_up(labels.columns, TILE_COLUMNS),
                     divide_up(labels.mask.height, TILE_ROWS));
    return launch(kernel, tiles, dim3(TILE_THREADS), 0, stream, work);
}

// The word that a thread of this block takes.
struct TileWord {
    int column;
    int y;
    int index;
    bool exists;

    FSC_DEVICE TileWord(const Labels &labels, int thread)
        : column(blockIdx.x * TILE_COLUMNS + thread % TILE_COLUMNS),
          y(blockIdx.y * TILE_ROWS + thread / TILE_COLUMNS), index(y * labels.columns + column),
          exists(column < labels.columns && y < labels.mask.height)
    {
    }
};

FSC_DEVICE int quad_x()
{
    return (blockIdx.x * TILE_QUADS + threadIdx.x % TILE_QUADS) * 4;
}

FSC_DEVICE int quad_y()
{
    return blockIdx.y * TILE_ROWS + threadIdx.x / TILE_QUADS * QUAD_ROWS;
}

// Each thread makes four bits of each of its rows, and then collects its own word from eight
// others.
FSC_DEVICE uint32_t pack_word(const Labels &labels, const TileWord &word)
{
    __shared__ uint32_t nibbles[TILE_THREADS];
    Quad quads[QUAD_ROWS];
    load_quads<QUAD_ROWS>(labels.mask, quad_x(), quad_y(), quads);
    uint32_t made = 0;
#pragma unroll
    for (int bit = 0; bit < WORD_BITS; bit++) {
        made |= luma_of(quads[bit / 4].at[bit % 4]) != 0 ? 1U << bit : 0;
    }
    nibbles[threadIdx.x] = made;
    __syncthreads();
    const int row = threadIdx.x / TILE_COLUMNS;
    const uint32_t *makers =
        nibbles + row / QUAD_ROWS * TILE_QUADS + threadIdx.x % TILE_COLUMNS * QUADS_IN_WORD;
    uint32_t bits = 0;
#pragma unroll
    for (int quad = 0; quad < QUADS_IN_WORD; quad++) {
        bits |= (makers[quad] >> 4 * (row % QUAD_ROWS) & 15) << 4 * quad;
    }
    const int spare = max(0, (word.column + 1) * WORD_BITS - labels.mask.width);
    return word.exists ? (labels.background ? ~bits : bits) & ~0U >> spare : 0;
}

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

// Joins the runs of two rows that meet at any of the `wanted` bits.
FSC_DEVICE void join_rows(uint32_t *parents, const WordPair &upper, const WordPair &lower,
                          bool background, uint32_t wanted)
{
    wanted &= fsc_contacts(upper.bits, upper.left_neighbours(), lower.bits, lower.left_neighbours(),
                           !background);
    for (; wanted; wanted &= wanted - 1) {
        const int bit = __ffs(wanted) - 1;
        join_sets(parents, upper.last_through(bit), lower.last_through(bit));
    }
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

template <bool Summarise>
static __global__ __launch_bounds__(TILE_THREADS) void label_tiles(const Labels labels)
{
    __shared__ uint32_t tile_bits[TILE_THREADS];
    __shared__ uint32_t parents[TILE_THREADS * TILE_NODE_GAP];
    __shared__ uint32_t summaries[Summarise ? TILE_THREADS * TILE_NODE_GAP : 1];
    const int thread = threadIdx.x;
    const TileWord word(labels, thread);
    const uint32_t bits = pack_word(labels, word);
    const uint32_t first = thread * TILE_NODE_GAP;
    const int runs = __popc(run_starts(bits));
    tile_bits[thread] = bits;
    for (int run = 0; run < runs; run++) {
        parents[first + run] = first + run;
        if (Summarise) {
            summaries[first + run] = 0;
        }
    }
    __syncthreads();

    const auto pair_at = [&](uint32_t at) {
        return WordPair{tile_bits[at], at % TILE_COLUMNS > 0 ? tile_bits[at - 1] : 0,
                        at * TILE_NODE_GAP, (at - 1) * TILE_NODE_GAP};
    };
    const WordPair here = pair_at(thread);
    if (here.is_bridged()) {
        join_sets(parents, here.last_on_left(), first);
    }
    if (thread >= TILE_COLUMNS) {
        join_rows(parents, pair_at(thread - TILE_COLUMNS), here, labels.background, ~0U);
    }
    __syncthreads();

    uint32_t tile_roots = 0;
    uint32_t rest = bits;
    for (int run = 0; run < runs; run++) {
        const uint32_t root = find_root(parents, first + run);
        tile_roots |= root == first + run ? 1U << run : 0;
        labels.parents[word.index * MOST_RUNS + run] =
            TileWord(labels, root / TILE_NODE_GAP).index * MOST_RUNS + root % TILE_NODE_GAP;
        if (Summarise) {
            const uint32_t pixels = first_run(rest);
            const bool at_edge = pixels & edge_bits(labels.mask, word);
            add_summary(summaries + root, __popc(pixels) | (at_edge ? FSC_AT_EDGE : 0));
            rest &= ~pixels;
        }
    }
    if (word.exists) {
        labels.bits[word.index] = bits;
        labels.tile_roots[word.index] = tile_roots;
    }
    if (Summarise) {
        __syncthreads();
        for (; tile_roots; tile_roots &= tile_roots - 1) {
            const int run = __ffs(tile_roots) - 1;
            labels.summaries[word.index * MOST_RUNS + run] = summaries[first + run];
        }
    }
}

// The words of a tile's top row join those above, and the words of its left side those to the left.
static __global__ __launch_bounds__(TILE_THREADS) void join_tiles(const Labels labels)
{
    const TileWord word(labels, threadIdx.x);
    const bool at_top = threadIdx.x < TILE_COLUMNS;
    const bool at_left = threadIdx.x % TILE_COLUMNS == 0;
    if (!word.exists || !(at_top || at_left)) {
        return;
    }
    const auto pair_at = [&](uint32_t at) {
        return WordPair{labels.bits[at], word.column > 0 ? labels.bits[at - 1] : 0, at * MOST_RUNS,
                        (at - 1) * MOST_RUNS};
    };
    const WordPair here = pair_at(word.index);
    const WordPair above = word.y > 0 ? pair_at(word.index - labels.columns) : WordPair{};
    // Under a bridge in the same two tiles, another would join nothing new.
    if (at_left && here.is_bridged() && (at_top || !above.is_bridged())) {
        join_sets(labels.parents, here.last_on_left(), here.node);
    }
    join_rows(labels.parents, above, here, labels.background, at_top ? ~0U : 1);
}

template <bool Summarise>
cudaError_t launch_labelling(const Labels &labels, void *stream)
{
    const cudaError_t result = launch_tiles(label_tiles<Summarise>, labels, stream, labels);
    return result == cudaSuccess ? launch_tiles(join_tiles, labels, stream, labels) : result;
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
        if (labels.summaries) {
            add_summary(labels.summaries + root, labels.summaries[node]);
        }
    }
    return roots;
}

#endif
