// The median of one deep channel from radius 4, by bit planes. A block turns its tile of keys into
// planes in shared memory, in which a word holds one bit of each of 32 keys. From the top bit down,
// a thread counts the zeros among the keys still in question, which says which half holds the
// median. The count is the slow instruction, so where two rows of a window fit in a word their bits
// alternate. A thread takes two windows, one above the other, which share the words that it reads.
#ifndef FSC_KERNELS_MEDIAN_DEEP_PLANES_CUH
#define FSC_KERNELS_MEDIAN_DEEP_PLANES_CUH

#include "kernels/common/deep_frames.cuh"
#include "kernels/median/transpose.cuh"

constexpr int PLANE_TILE_HEIGHT = 32;
constexpr int PLANE_WARPS = 4;

struct PlaneWork {
    DeepFrames frames;
    bool floats;
};

template <int Radius>
struct Planes {
    static constexpr int SIDE = 2 * Radius + 1;
    static constexpr int TOGETHER = 2 * SIDE <= 32 ? 2 : 1; // rows in a group
    static constexpr int GROUPS =
        round_up((PLANE_TILE_HEIGHT + 2 * Radius) / TOGETHER, PLANE_WARPS);
    static constexpr int ACROSS = TOGETHER + 1;         // words in a group
    static constexpr int WORDS = (SIDE + 1) / TOGETHER; // in the two windows
    uint32_t words[32][GROUPS * ACROSS | 1];

    template <typename Sample>
    FSC_DEVICE void fill(const DeepFrames &frames, int left, int top)
    {
#pragma unroll 2
        for (int first = 0; first < GROUPS; first += PLANE_WARPS) {
            const int group = first + threadIdx.y;
            const uint8_t *line =
                frames.line(frames.rows(top + group * TOGETHER + threadIdx.x % TOGETHER));
#pragma unroll
            for (int word = 0; word < ACROSS; word++) {
                const int x = frames.columns(left + (word * LANES + threadIdx.x) / TOGETHER);
                const uint32_t key = key_of<Sample>(load_sample<Sample>(line, x));
                words[threadIdx.x][group * ACROSS + word] = transpose_bits(key);
            }
        }
    }

    // The bits of a word that belong to the upper (0) or the lower (1) window.
    FSC_DEVICE static uint32_t bits_in(int window, int word)
    {
        constexpr uint32_t one_row = ((1U << TOGETHER * SIDE) - 1) / ((1U << TOGETHER) - 1);
        uint32_t bits = 0;
#pragma unroll
        for (int member = 0; member < TOGETHER; member++) {
            const int row = word * TOGETHER + member - window;
            bits |= row >= 0 && row < SIDE ? one_row << member : 0;
        }
        return bits;
    }

    // The medians of this lane's column, in an even row of the tile and the next.
    FSC_DEVICE void select(int row, int bits, uint32_t (&keys)[2]) const
    {
        const int offset = threadIdx.x * TOGETHER;
        uint32_t in_question[2][WORDS];
#pragma unroll
        for (int index = 0; index < 2 * WORDS; index++) {
            in_question[index / WORDS][index % WORDS] = bits_in(index / WORDS, index % WORDS);
        }
        uint32_t ranks[2] = {SIDE * SIDE / 2, SIDE * SIDE / 2};
        keys[0] = keys[1] = 0;
#pragma unroll 1
        for (int bit = bits - 1; bit >= 0; bit--) {
            const uint32_t *first = words[bit] + row / TOGETHER * ACROSS + offset / 32;
            uint32_t plane[WORDS];
#pragma unroll
            for (int word = 0; word < WORDS; word++) {
                plane[word] =
                    __funnelshift_r(first[word * ACROSS], first[word * ACROSS + 1], offset);
            }
#pragma unroll
            for (int window = 0; window < 2; window++) {
                uint32_t past_zeros = ranks[window];
#pragma unroll
                for (int word = 0; word < WORDS; word++) {
                    past_zeros -= __popc(in_question[window][word] & ~plane[word]);
                }
                const uint32_t is_zero = static_cast<int>(past_zeros) >> 31; // all ones, or none
                ranks[window] = min(ranks[window], past_zeros);
                keys[window] = 2 * keys[window] + 1 + is_zero;
#pragma unroll
                for (int word = 0; word < WORDS; word++) {
                    in_question[window][word] &= plane[word] ^ is_zero;
                }
            }
        }
    }
};

template <int Radius>
__global__ __launch_bounds__(PLANE_WARPS *LANES) void median_by_planes(const PlaneWork work)
{
    __shared__ Planes<Radius> planes;
    const DeepFrames &frames = work.frames;
    const int left = blockIdx.x * LANES;
    const int top = blockIdx.y * PLANE_TILE_HEIGHT;
    const int x = left + threadIdx.x;
    const int height = min(PLANE_TILE_HEIGHT, frames.height - top);
    if (work.floats) {
        planes.template fill<float>(frames, left - Radius, top - Radius);
    } else {
        planes.template fill<uint16_t>(frames, left - Radius, top - Radius);
    }
    __syncthreads();
#pragma unroll 1
    for (int row = 2 * threadIdx.y; row < height && x < frames.width; row += 2 * PLANE_WARPS) {
        uint32_t keys[2];
        planes.select(row, work.floats ? 32 : 16, keys);
        if (work.floats) {
            store_column<float>(frames, x, top + row, height - row,
                                {sample_of_key<float>(keys[0]), sample_of_key<float>(keys[1])});
        } else {
            store_column<uint16_t>(frames, x, top + row, height - row, keys);
        }
    }
}

#endif
