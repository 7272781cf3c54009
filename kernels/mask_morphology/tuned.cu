// Erosions and dilations of a mask, on one bit a pixel. One launch packs the frame into words of 32
// pixels. In the other, a block takes a tile of those with its halo, a word to a lane, makes every
// step in shared memory, and unpacks what is left. An erosion is the dilation of the complement.
#include "kernels/common/bit_runs.cuh"
#include "kernels/common/grey_words.cuh"
#include "kernels/common/strip.cuh"
#include "kernels/mask_morphology/settings.h"
#include "kernels/morphology/horner.cuh"

namespace
{

constexpr int QUADS_IN_WORD = WORD_BITS / 4;
constexpr int WARPS = 8;
constexpr int WARP_ROWS = 4;
constexpr int TILE_ROWS = WARPS * WARP_ROWS;

struct MaskWork {
    Frames frames;
    PerFrame<uint32_t> bits;
    int row_words;
    int halo_words; // at each end of a tile's rows
    fsc_mask_steps given;

    __host__ __device__ int tile_words() const
    {
        return LANES - 2 * halo_words;
    }

    // Of a tile in shared memory. A warp's last rows may lie past the halo.
    __host__ __device__ int shared_words() const
    {
        return (TILE_ROWS + 2 * given.reach_y + WARP_ROWS) * LANES;
    }
};

struct Bits {
    using Line = uint32_t;

    FSC_DEVICE static Line nothing()
    {
        return 0;
    }

    FSC_DEVICE static Line pick(Line first, Line second, Line third)
    {
        return first | second | third;
    }

    FSC_DEVICE static Line lefts(Line line)
    {
        return __funnelshift_r(from_left(line), line, WORD_BITS - 1);
    }

    FSC_DEVICE static Line rights(Line line)
    {
        return __funnelshift_r(line, from_right(line), 1);
    }
};

// Each level is 0 or 255, so each byte can give the bit that is its own.
FSC_DEVICE uint32_t nibble_of(uint32_t levels)
{
    return __dp4a(levels & 0x08040201U, 0x01010101U, 0U);
}

// Among eight lanes, nibble n of lane l changes places with nibble l of lane n.
FSC_DEVICE uint32_t transpose_nibbles(uint32_t word)
{
    constexpr uint32_t lower_parts[] = {0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF};
#pragma unroll
    for (int round = 0; round < 3; round++) {
        const int lanes = 1 << round;
        const uint32_t lower = lower_parts[round];
        const uint32_t other = __shfl_xor_sync(ALL_LANES, word, lanes);
        word = threadIdx.x & lanes ? (word & ~lower) | (other & ~lower) >> 4 * lanes
                                   : (word & lower) | (other & lower) << 4 * lanes;
    }
    return word;
}

// A lane reads a quad of eight rows, and writes a word of one.
template <bool GreyWords>
__global__ __launch_bounds__(STRIP_THREADS) void pack(const MaskWork work)
{
    const Strip strip(QUADS_IN_WORD, 0);
    uint32_t levels[QUADS_IN_WORD];
    if (GreyWords) {
        load_grey_words(work.frames.source, strip.x, strip.y, levels);
    } else {
        Quad quads[QUADS_IN_WORD];
        load_quads<QUADS_IN_WORD>(work.frames.source, strip.x, strip.y, quads);
#pragma unroll
        for (int row = 0; row < QUADS_IN_WORD; row++) {
            levels[row] = gather_bytes(quads[row]);
        }
    }
    uint32_t nibbles = 0;
#pragma unroll
    for (int row = 0; row < QUADS_IN_WORD; row++) {
        nibbles |= nibble_of(levels[row]) << 4 * row;
    }
    const uint32_t word = transpose_nibbles(nibbles);
    const int y = strip.y + threadIdx.x % QUADS_IN_WORD;
    if (y < work.frames.source.height && strip.x / WORD_BITS < work.row_words) {
        work.bits[y * work.row_words + strip.x / WORD_BITS] = word;
    }
}

FSC_DEVICE uint32_t complement_for(const fsc_mask_steps &given, int step)
{
    return step < given.count && given.steps[step].erode ? ~0U : 0U;
}

// `words` are a warp's rows of the tile, which go to x, y.
FSC_DEVICE void unpack(const MaskWork &work, const uint32_t *words, int x, int y)
{
    for (int quad = threadIdx.x; quad < work.tile_words() * QUADS_IN_WORD; quad += LANES) {
        Quad levels[WARP_ROWS];
#pragma unroll
        for (int row = 0; row < WARP_ROWS; row++) {
            const uint32_t nibble =
                words[row * LANES + quad / QUADS_IN_WORD] >> quad % QUADS_IN_WORD * 4;
#pragma unroll
            for (int index = 0; index < 4; index++) {
                levels[row].at[index] = 0U - (nibble >> index & 1);
            }
        }
        store_levels<WARP_ROWS>(work.frames, x + 4 * quad, y, levels);
    }
}

__global__ __launch_bounds__(WARPS *LANES) void take_steps(const __grid_constant__ MaskWork work)
{
    const fsc_mask_steps &given = work.given;
    const Source &source = work.frames.source;
    const int column = blockIdx.x * work.tile_words() - work.halo_words + threadIdx.x;
    const int columns = column < 0 ? 0 : source.width - column * WORD_BITS;
    // Pixels outside the frame are cleared before each step, so that they take no part in it.
    const uint32_t in_row = columns >= WORD_BITS ? ~0U : (1U << max(columns, 0)) - 1;
    const auto in_frame_at = [&](int y) { return y >= 0 && y < source.height ? in_row : 0; };

    uint32_t *from = reinterpret_cast<uint32_t *>(dynamic_shared());
    uint32_t *to = from + work.shared_words();
    int top = blockIdx.y * TILE_ROWS - given.reach_y;
    int rows = TILE_ROWS + 2 * given.reach_y;
#pragma unroll 4
    for (int row = threadIdx.y; row < rows; row += WARPS) {
        const uint32_t wanted = in_frame_at(top + row);
        const uint32_t word = wanted ? work.bits[(top + row) * work.row_words + column] : 0;
        from[row * LANES + threadIdx.x] = (word ^ complement_for(given, 0)) & wanted;
    }
    __syncthreads();

    for (int step = 0; step < given.count; step++) {
        const fsc_mask_step &shape = given.steps[step];
        const uint32_t flipped = complement_for(given, step) ^ complement_for(given, step + 1);
        top += shape.rows;
        rows -= 2 * shape.rows;
        for (int first = threadIdx.y * WARP_ROWS; first < rows; first += TILE_ROWS) {
            const uint32_t *middle = from + (first + shape.rows) * LANES + threadIdx.x;
            uint32_t lines[WARP_ROWS];
            pick_in_shape<Bits>(
                shape.rows, shape.half_widths, [&](int row) { return middle[row * LANES]; }, lines);
#pragma unroll
            for (int row = 0; row < WARP_ROWS; row++) {
                to[(first + row) * LANES + threadIdx.x] =
                    (lines[row] ^ flipped) & in_frame_at(top + first + row);
            }
        }
        __syncthreads();
        uint32_t *const finished = to;
        to = from;
        from = finished;
    }
    const int first = threadIdx.y * WARP_ROWS;
    unpack(work, from + first * LANES + work.halo_words, blockIdx.x * work.tile_words() * WORD_BITS,
           top + first);
}

int launch_mask_morphology(const fsc_cuda_job *job)
{
    const fsc_plane &plane = job->job.source;
    const auto &given = settings_of<fsc_mask_steps>(job);
    const MaskWork work = {frames_of(job), in_workspace<uint32_t>(job),
                           divide_up(plane.width, WORD_BITS), divide_up(given.reach_x, WORD_BITS),
                           given};
    const dim3 grid(divide_up(work.row_words, work.tile_words()),
                    divide_up(plane.height, TILE_ROWS));
    const cudaError_t result =
        launch_strips(has_grey_words(job) ? pack<true> : pack<false>, job, QUADS_IN_WORD, 0, work);
    return result != cudaSuccess ? result
                                 : launch_batch(take_steps, job, grid, dim3(LANES, WARPS),
                                                2 * work.shared_words() * sizeof(uint32_t), work);
}

size_t workspace(const fsc_job *job)
{
    return sizeof(uint32_t) * divide_up(job->source.width, WORD_BITS) * job->source.height;
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_mask_morphology_cuda = {launch_mask_morphology, workspace};
