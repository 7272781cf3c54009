// The median by bit planes. A warp walks down a band for one channel. Each lane holds its window as
// eight bit planes, into which a vote of the warp shifts each new row. From the top bit down,
// counting the zeros among the samples still in question says which half holds the median.
#include "kernels/median/large.h"

#include <utility>

#include "kernels/common/frames.cuh"

namespace
{

constexpr int BAND_HEIGHT = 64;

template <int Side>
struct BitPlanes {
    static constexpr int WORDS = divide_up(Side * Side, 32);
    uint32_t planes[8][WORDS]; // the window is each plane's highest Side * Side bits

    // The warp's lanes give a row's 64 levels from the first lane's left edge, in two halves.
    FSC_DEVICE void push_row(uint32_t left, uint32_t right)
    {
#pragma unroll
        for (int bit = 0; bit < 8; bit++) {
            const uint32_t row =
                __funnelshift_r(__ballot_sync(ALL_LANES, left & 1 << bit),
                                __ballot_sync(ALL_LANES, right & 1 << bit), threadIdx.x);
#pragma unroll
            for (int word = 0; word < WORDS; word++) {
                planes[bit][word] = __funnelshift_r(
                    planes[bit][word], word + 1 < WORDS ? planes[bit][word + 1] : row, Side);
            }
        }
    }

    FSC_DEVICE uint32_t median() const
    {
        uint32_t in_question[WORDS];
#pragma unroll
        for (int word = 0; word < WORDS; word++) {
            in_question[word] = word == 0 ? ~0U << (32 * WORDS - Side * Side) : ~0U;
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

template <int Radius>
__global__ __launch_bounds__(3 * LANES) void median_of_band(const Frames frames)
{
    __shared__ uint32_t results[BAND_HEIGHT][LANES];
    const int channel = threadIdx.y;
    const int x = blockIdx.x * LANES + threadIdx.x;
    const int top = blockIdx.y * BAND_HEIGHT;
    const int rows = min(BAND_HEIGHT, frames.source.height - top);
    BitPlanes<2 *Radius + 1> window = {};
    uint32_t next[2];
    load_pixels<2, LANES>(frames.source, x - Radius, top - Radius, next);
#pragma unroll 1
    for (int row = -2 * Radius; row < rows; row++) {
        window.push_row(next[0] >> 8 * channel, next[1] >> 8 * channel);
        load_pixels<2, LANES>(frames.source, x - Radius, top + row + 1 + Radius, next);
        if (row >= 0) {
            reinterpret_cast<uint8_t *>(&results[row][threadIdx.x])[channel] = window.median();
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
    void (*const kernels[])(Frames) = {median_of_band<LARGEST_NETWORK_RADIUS + 1 + Steps>...};
    return kernels[radius - LARGEST_NETWORK_RADIUS - 1];
}

} // namespace

int launch_plane_median(const fsc_cuda_job *job, int radius)
{
    const fsc_plane &plane = job->job.source;
    const auto radii =
        std::make_integer_sequence<int, LARGEST_PLANE_RADIUS - LARGEST_NETWORK_RADIUS>();
    return launch(band_kernel(radius, radii),
                  dim3(divide_up(plane.width, LANES), divide_up(plane.height, BAND_HEIGHT)),
                  dim3(LANES, job->job.grey ? 1 : 3), 0, job->stream, frames_of(job));
}
