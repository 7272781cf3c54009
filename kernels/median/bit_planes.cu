// The median by bit planes. A warp walks down a band for one channel. Each lane holds its window as
// eight bit planes, in which each new row takes the place of the oldest. From the top bit down,
// counting the zeros among the samples still in question says which half holds the median.
#include "kernels/median/large.h"

#include <utility>

#include "kernels/common/frames.cuh"
#include "kernels/median/transpose.cuh"

namespace
{

constexpr int BAND_HEIGHT = 64;

// Four rows of one channel as bit planes, in shared memory. A word starts at every eighth column,
// so that a lane finds its window's whole width in one.
struct PlaneRows {
    static constexpr int ROWS = 4;
    static constexpr int GAP = 8;
    static_assert(2 * LARGEST_PLANE_RADIUS + GAP <= 32, "a window's row is within a word");
    uint4 words[LANES / GAP][ROWS * 2 + 1]; // the spare keeps the starts in different banks

    // Each row has 64 pixels from the first lane's left edge, in two halves.
    FSC_DEVICE void fill(const uint32_t (&pixels)[ROWS][2], int channel)
    {
        const auto planes = [&](int half) {
            return transpose_bits(gather_bytes(
                {{pixels[0][half], pixels[1][half], pixels[2][half], pixels[3][half]}}, channel));
        };
        const uint32_t left = planes(0);
        const uint32_t right = planes(1);
        __syncwarp();
#pragma unroll
        for (int start = 0; start < LANES / GAP; start++) {
            reinterpret_cast<uint32_t *>(words[start])[threadIdx.x] =
                __funnelshift_r(left, right, start * GAP);
        }
        __syncwarp();
    }

    // This lane's eight planes of a row, each turned so that its window starts at bit `place`.
    FSC_DEVICE void take(int row, int place, uint32_t (&planes)[8]) const
    {
        const uint4 *first = words[threadIdx.x / GAP] + 2 * row;
        const Quad quads[2] = {quad_of(first[0]), quad_of(first[1])};
#pragma unroll
        for (int bit = 0; bit < 8; bit++) {
            const uint32_t word = quads[bit / 4].at[bit % 4];
            planes[bit] = __funnelshift_r(word, word, threadIdx.x % GAP - place);
        }
    }
};

template <int Side>
struct BitPlanes {
    static constexpr int WORDS = divide_up(Side * Side, 32);
    uint32_t planes[8][WORDS]; // the window is each plane's lowest Side * Side bits
    uint32_t oldest;           // the bit at which that row starts

    FSC_DEVICE void replace_bits(int word, uint32_t mask, const uint32_t (&row)[8])
    {
#pragma unroll
        for (int bit = 0; bit < 8; bit++) {
            planes[bit][word] = (planes[bit][word] & ~mask) | (row[bit] & mask);
        }
    }

    // Registers cannot be indexed, so the warp branches to the two words that may change: `Word`
    // and the next, or a later two.
    template <int Word = 0>
    FSC_DEVICE void insert(const uint32_t (&row)[8])
    {
        if constexpr (Word + 2 < WORDS) {
            if (oldest >= 32 * (Word + 1)) {
                insert<Word + 1>(row);
                return;
            }
        }
        const uint64_t mask = ((uint64_t{1} << Side) - 1) << (oldest - 32 * Word);
        replace_bits(Word, static_cast<uint32_t>(mask), row);
        replace_bits(Word + 1, static_cast<uint32_t>(mask >> 32), row);
    }

    FSC_DEVICE void replace_oldest(const PlaneRows &rows, int index)
    {
        uint32_t row[8];
        rows.take(index, oldest, row);
        insert(row);
        oldest = oldest == Side * (Side - 1) ? 0 : oldest + Side;
    }

    FSC_DEVICE uint32_t median() const
    {
        uint32_t in_question[WORDS];
#pragma unroll
        for (int word = 0; word < WORDS; word++) {
            in_question[word] = word == WORDS - 1 ? ~0U >> (32 * WORDS - Side * Side) : ~0U;
        }
        uint32_t rank = Side * Side / 2;
        uint32_t complement = 0;
#pragma unroll
        for (int bit = 7; bit >= 0; bit--) {
            uint32_t past_zeros = rank;
#pragma unroll
            for (int word = 0; word < WORDS; word++) {
                past_zeros -= __popc(in_question[word] & ~planes[bit][word]);
            }
            const uint32_t is_zero = static_cast<int>(past_zeros) >> 31; // all ones, or none
            rank = min(rank, past_zeros);
            complement = 2 * complement - is_zero;
#pragma unroll
            for (int word = 0; word < WORDS; word++) {
                in_question[word] &= planes[bit][word] ^ is_zero;
            }
        }
        return ~complement;
    }
};

// Left alone, the widest window takes so many registers that only two blocks fit a multiprocessor.
// It is better for a few to spill. 0 leaves the choice to the compiler.
template <int Radius>
constexpr int LEAST_BLOCKS = Radius == LARGEST_PLANE_RADIUS ? 4 : 0;

template <int Radius>
__global__ __launch_bounds__(3 * LANES,
                             LEAST_BLOCKS<Radius>) void median_of_band(const Frames frames)
{
    __shared__ uint32_t results[BAND_HEIGHT][LANES];
    __shared__ PlaneRows entering[3];
    const int channel = threadIdx.y;
    const int x = blockIdx.x * LANES + threadIdx.x;
    const int top = blockIdx.y * BAND_HEIGHT;
    const int rows = min(BAND_HEIGHT, frames.source.height - top);
    BitPlanes<2 *Radius + 1> window = {};
    uint32_t next[PlaneRows::ROWS][2] = {};
    // Each round's pixels arrive while the round before it counts.
#pragma unroll 1
    for (int first = -2 * Radius - PlaneRows::ROWS; first < rows; first += PlaneRows::ROWS) {
        const bool loaded = first >= -2 * Radius;
        if (loaded) {
            entering[channel].fill(next, channel);
        }
#pragma unroll
        for (int index = 0; index < PlaneRows::ROWS; index++) {
            load_pixels<2, LANES>(frames.source, x - Radius,
                                  top + first + PlaneRows::ROWS + index + Radius, next[index]);
        }
#pragma unroll 1
        for (int row = first; loaded && row < min(first + PlaneRows::ROWS, rows); row++) {
            window.replace_oldest(entering[channel], row - first);
            if (row >= 0) {
                reinterpret_cast<uint8_t *>(&results[row][threadIdx.x])[channel] = window.median();
            }
        }
    }
    __syncthreads();
    for (int row = threadIdx.y; row < rows; row += blockDim.y) {
        const uint32_t pixel = results[row][threadIdx.x];
        store_pixel(frames, x, top + row, blockDim.y == 1 ? spread_grey(pixel, 0) : pixel);
    }
}

template <int... Steps>
auto band_kernel(int radius, std::integer_sequence<int, Steps...>)
{
    void (*const kernels[])(Frames) = {median_of_band<SMALLEST_PLANE_RADIUS + Steps>...};
    return kernels[radius - SMALLEST_PLANE_RADIUS];
}

} // namespace

int launch_plane_median(const fsc_cuda_job *job, int radius)
{
    const fsc_plane &plane = job->job.source;
    const auto radii =
        std::make_integer_sequence<int, LARGEST_PLANE_RADIUS - SMALLEST_PLANE_RADIUS + 1>();
    return launch_batch(band_kernel(radius, radii), job,
                        dim3(divide_up(plane.width, LANES), divide_up(plane.height, BAND_HEIGHT)),
                        dim3(LANES, job->job.grey ? 1 : 3), 0, frames_of(job));
}
