// The first half of the distance transform: how far each pixel is from a zero in its own column.
// That is kept as a Column for every 32 rows, a quarter of a byte a pixel, from which any of those
// rows reads its gap by counting bits.
//
// "Row" and "column" are the transform's, which takes a very wide frame on its side.
#ifndef FSC_KERNELS_DISTANCE_GAPS_CUH
#define FSC_KERNELS_DISTANCE_GAPS_CUH

#include <algorithm>

#include "kernels/common/frames.cuh"

#define FSC_NAME distance
#include "kernels/common/entry.cuh"

namespace
{

constexpr int BAND_ROWS = 32;
constexpr int MARKING_THREADS = 128;
constexpr int SEGMENTS = 32;

struct alignas(8) Column {
    uint32_t zeros; // a bit for each row of the band
    uint16_t above; // the gap from the band's first row to a zero above it, or NO_ZERO
    uint16_t below; // and from its last row

    FSC_DEVICE uint32_t gap_at(int row) const
    {
        const uint32_t upwards = zeros << (BAND_ROWS - 1 - row);
        const uint32_t downwards = zeros >> row;
        const int up = upwards ? __clz(upwards) : above + row;
        const int down = downwards ? __ffs(downwards) - 1 : below + BAND_ROWS - 1 - row;
        return min(min(up, down), int{NO_ZERO});
    }
};

struct DistanceWork {
    BatchOperands in;
    bool sideways;
    int width;
    int height;
    int bands;
    PerFrame<Column> columns; // band by band
    PerFrame<int> long_rows;  // a row of costs for each block, if shared memory cannot hold one

    FSC_DEVICE int2 in_frame(int x, int y) const
    {
        return sideways ? make_int2(y, x) : make_int2(x, y);
    }
};

// A thread for each Column.
__global__ __launch_bounds__(MARKING_THREADS) void mark_zeros(const DistanceWork work)
{
    const image source = work.in.get().source;
    const int x = blockIdx.x * MARKING_THREADS + threadIdx.x;
    const int top = blockIdx.y * BAND_ROWS;
    const int rows = min(BAND_ROWS, work.height - top);
    if (x >= work.width) {
        return;
    }
    uint32_t zeros = 0;
    if (rows == BAND_ROWS && source.channels == 1 && source.sample == FSC_SAMPLE_U8) {
        const int2 first = work.in_frame(x, top);
        const uint8_t *levels = start_of_pixel(&source, first.x, first.y);
        const ptrdiff_t step = work.sideways ? 1 : source.stride;
        const int black = source.black == rintf(source.black) ? source.black : -1;
#pragma unroll
        for (int row = 0; row < BAND_ROWS; row++) {
            zeros |= static_cast<uint32_t>(__ldg(levels + row * step) == black) << row;
        }
    } else {
#pragma unroll 4
        for (int row = 0; row < rows; row++) {
            const int2 place = work.in_frame(x, top + row);
            zeros |= static_cast<uint32_t>(!is_foreground(&source, place.x, place.y)) << row;
        }
    }
    work.columns[blockIdx.y * work.width + x] = {zeros, 0, 0};
}

// Fills in `above` and `below`. A warp's lanes are neighbouring columns, and each warp of the block
// has a segment of the bands; they tell each other their first and last zeros.
__global__ __launch_bounds__(LANES *SEGMENTS) void link_bands(const DistanceWork work)
{
    constexpr int far_above = -2 * NO_ZERO;
    constexpr int far_below = 3 * NO_ZERO;
    __shared__ int firsts[SEGMENTS][LANES];
    __shared__ int lasts[SEGMENTS][LANES];
    const int lane = threadIdx.x;
    const int segment = threadIdx.y;
    const int segments = blockDim.y;
    const int x = blockIdx.x * LANES + lane;
    const int start = work.bands * segment / segments;
    const int end = x < work.width ? work.bands * (segment + 1) / segments : start;
    const auto column = [&](int band) -> Column & { return work.columns[band * work.width + x]; };
    const auto first_zero = [&](int band, int otherwise) {
        const uint32_t zeros = column(band).zeros;
        return zeros ? band * BAND_ROWS + __ffs(zeros) - 1 : otherwise;
    };
    const auto last_zero = [&](int band, int otherwise) {
        const uint32_t zeros = column(band).zeros;
        return zeros ? (band + 1) * BAND_ROWS - 1 - __clz(zeros) : otherwise;
    };

    int first = far_below;
    int last = far_above;
    for (int band = start; band < end; band++) {
        first = min(first, first_zero(band, far_below));
        last = last_zero(band, last);
    }
    firsts[segment][lane] = first;
    lasts[segment][lane] = last;
    __syncthreads();
    int above = far_above;
    int below = far_below;
    for (int other = 0; other < segments; other++) {
        above = other < segment ? max(above, lasts[other][lane]) : above;
        below = other > segment ? min(below, firsts[other][lane]) : below;
    }
    for (int down = start, up = end - 1; down < end; down++, up--) {
        const int next_above = last_zero(down, above);
        const int next_below = first_zero(up, below);
        column(down).above = min(down * BAND_ROWS - above, int{NO_ZERO});
        column(up).below = min(below - ((up + 1) * BAND_ROWS - 1), int{NO_ZERO});
        above = next_above;
        below = next_below;
    }
}

cudaError_t launch_gaps(const fsc_cuda_job *job, const DistanceWork &work)
{
    const cudaError_t result =
        launch_batch(mark_zeros, job, dim3(divide_up(work.width, MARKING_THREADS), work.bands),
                     dim3(MARKING_THREADS), 0, work);
    const int segments = std::min(SEGMENTS, divide_up(work.bands, 4));
    return result == cudaSuccess ? launch_batch(link_bands, job, dim3(divide_up(work.width, LANES)),
                                                dim3(LANES, segments), 0, work)
                                 : result;
}

} // namespace

#endif
