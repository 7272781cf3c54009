// How the kernels for objects hold a mask and lay it over threads. It is packed to one bit a pixel.
// A block takes a tile of 256x32 pixels, and a thread one word of it.
#ifndef FSC_KERNELS_OBJECTS_TILES_CUH
#define FSC_KERNELS_OBJECTS_TILES_CUH

#include "kernels/common/bit_runs.cuh"
#include "kernels/common/frames.cuh"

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
    PerFrame<uint32_t> bits;
    PerFrame<uint16_t> tile_roots; // for each word, a bit for each run
    PerFrame<uint32_t> parents;
    PerFrame<uint32_t> summaries; // for each tile root, if they are wanted
};

// Hands out parts of a job's workspace. With no job, it only finds their size.
struct Workspace {
    const fsc_cuda_job *job;
    size_t size;

    template <typename Item>
    PerFrame<Item> take(size_t count)
    {
        const size_t offset = size;
        size += fsc_round_up(count * sizeof(Item), 128);
        return job ? in_workspace<Item>(job, offset) : PerFrame<Item>{};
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
cudaError_t launch_tiles(void (*kernel)(Work), const Labels &labels, const fsc_cuda_job *job,
                         const Work &work, int threads = TILE_THREADS)
{
    const dim3 tiles(divide_up(labels.columns, TILE_COLUMNS),
                     divide_up(labels.mask.height, TILE_ROWS));
    return launch_batch(kernel, job, tiles, dim3(threads), 0, work);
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

#endif
