// Sharing out a rectangle's pixels to be counted, among blocks that have a thread for each level.
#ifndef FSC_KERNELS_COMMON_COUNTING_PIXELS_CUH
#define FSC_KERNELS_COMMON_COUNTING_PIXELS_CUH

#include <algorithm>

#include "kernels/common/counting/block_scan.cuh"
#include "kernels/common/frames.cuh"

constexpr int COUNTED_ROWS = 4;
constexpr int BLOCKS_PER_MULTIPROCESSOR = 6;

// Calls `visit` on this thread's share of a rectangle's pixels. The blocks along x share it.
template <typename Visit>
FSC_DEVICE void for_each_pixel(const Source &source, int left, int top, int width, int height,
                               Visit visit)
{
    const int start = left & ~3;
    const int across = divide_up(left + width - start, 4);
    for (int item = blockIdx.x * LEVELS + threadIdx.x;
         item < across * divide_up(height, COUNTED_ROWS); item += gridDim.x * LEVELS) {
        const int x = start + item % across * 4;
        const int y = item / across * COUNTED_ROWS;
        Quad quads[COUNTED_ROWS];
        load_quads<COUNTED_ROWS>(source, x, top + y, quads);
#pragma unroll
        for (int index = 0; index < 4 * COUNTED_ROWS; index++) {
            const int column = x + index % 4;
            if (column >= left && column < left + width && y + index / 4 < height) {
                visit(quads[index / 4].at[index % 4]);
            }
        }
    }
}

inline int blocks_to_count(int width, int height, int most)
{
    const int items = divide_up(width, 4) * divide_up(height, COUNTED_ROWS);
    return std::clamp(divide_up(items, LEVELS), 1, std::max(most, 1));
}

FSC_DEVICE void add_to_total(uint32_t *total, uint32_t count)
{
    if (count > 0) {
        atomicAdd(total, count);
    }
}

#endif
