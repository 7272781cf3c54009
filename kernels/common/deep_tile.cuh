// Brings a tile of one deep channel to shared memory. Lanes lie along a row and load one sample
// each, so a tile may start anywhere in a frame of any alignment. What makes that fast is the
// number of loads in flight: `Rows` by `Across` from each thread, which is usually the whole tile.
#ifndef FSC_KERNELS_COMMON_DEEP_TILE_CUH
#define FSC_KERNELS_COMMON_DEEP_TILE_CUH

#include "kernels/common/deep_frames.cuh"

// The columns that load_deep_tile fills, which is whole batches of loads.
__host__ __device__ constexpr int filled_width(int width, int across)
{
    return round_up(width, across * LANES);
}

// Calls put(row, column, sample) for `width` columns from `left`, and for `Rows` rows to each warp
// from `top`. Further columns repeat the last: under a condition, loads would wait on each other.
// The block is LANES wide. The caller's barrier comes after.
template <typename Sample, int Rows, int Across, int Batches = 1, typename Put>
FSC_DEVICE void load_deep_tile(const DeepFrames &frames, int left, int top, int width, Put put)
{
    const int first_row = threadIdx.y * Rows;
    int rows[Rows];
    frames.find_rows(top + first_row, rows);
    int start = 0;
#pragma unroll 1
    do {
        const int first_column = start + threadIdx.x;
        uint32_t samples[Rows][Across];
#pragma unroll
        for (int row = 0; row < Rows; row++) {
#pragma unroll
            for (int index = 0; index < Across; index++) {
                const int x = frames.columns(left + min(first_column + index * LANES, width - 1));
                samples[row][index] = load_sample<Sample>(frames.line(rows[row]), x);
            }
        }
#pragma unroll
        for (int index = 0; index < Across; index++) {
#pragma unroll
            for (int row = 0; row < Rows; row++) {
                put(first_row + row, first_column + index * LANES, samples[row][index]);
            }
        }
        start += Across * LANES;
    } while (Batches > 1 && start < width);
}

#endif
