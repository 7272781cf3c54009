// Copies pixels to their new places. A warp's lanes lie along a row of the result, and each thread
// takes several rows, with all its loads in flight at once. For a quarter turn a block passes a
// tile through shared memory, so that it both reads and writes along rows.
#ifndef FSC_KERNELS_MOVE_MOVING_CUH
#define FSC_KERNELS_MOVE_MOVING_CUH

#include "kernels/common/moved_pixels.cuh"
#include "kernels/move/settings.h"

constexpr int MOVE_THREADS = 256;

template <typename Pixels>
struct MoveWork {
    Pixels pixels;
    fsc_move_settings settings;
};

// Smaller pixels need more loads in flight to keep the memory busy.
template <typename Value>
constexpr int MOVED_ROWS = sizeof(Value) < 4 ? 8 : 4;

template <typename Pixels>
__global__ __launch_bounds__(MOVE_THREADS) void move_rows(const MoveWork<Pixels> work)
{
    using Value = typename Pixels::Value;
    constexpr int rows = MOVED_ROWS<Value>;
    const Pixels &pixels = work.pixels;
    const int x = blockIdx.x * MOVE_THREADS + threadIdx.x;
    const int top = blockIdx.y * rows;
    __shared__ const uint8_t *lines[rows];
    if (threadIdx.x < rows) {
        const int y = min(top + static_cast<int>(threadIdx.x), pixels.height - 1);
        lines[threadIdx.x] = pixels.line(fsc_walk_to(work.settings.rows, y));
    }
    __syncthreads();
    if (x >= pixels.width) {
        return;
    }
    const int column = fsc_walk_to(work.settings.columns, x);
    Value values[rows];
#pragma unroll
    for (int row = 0; row < rows; row++) {
        values[row] = pixels.load(lines[row], column);
    }
    pixels.prepare(values);
#pragma unroll
    for (int row = 0; row < rows; row++) {
        if (top + row < pixels.height) {
            pixels.store(x, top + row, values[row]);
        }
    }
}

template <typename Value>
constexpr int TURNED_SIDE = sizeof(Value) > 4 ? LANES : 2 * LANES;

template <typename Pixels>
__global__ __launch_bounds__(MOVE_THREADS) void turn_tiles(const MoveWork<Pixels> work)
{
    using Value = typename Pixels::Value;
    constexpr int side = TURNED_SIDE<Value>;
    constexpr int count = side * side / MOVE_THREADS;
    constexpr int apart = MOVE_THREADS / side;
    // Padding of a word spreads a column over the banks.
    __shared__ Value tile[side][side + divide_up(4, sizeof(Value))];
    const Pixels &pixels = work.pixels;
    const fsc_walk &rows = work.settings.rows;
    const int left = blockIdx.x * side;
    const int top = blockIdx.y * side;
    const int along = threadIdx.x % side;
    const int first = threadIdx.x / side;

    const int column = fsc_walk_to(work.settings.columns, min(top + along, pixels.height - 1));
    const int step = static_cast<int>(rows.step);
    Value values[count];
#pragma unroll
    for (int index = 0; index < count; index++) {
        const int x = min(left + first + index * apart, pixels.width - 1);
        values[index] = pixels.load(pixels.line(rows.start + x * step), column);
    }
    pixels.prepare(values);
#pragma unroll
    for (int index = 0; index < count; index++) {
        tile[along][first + index * apart] = values[index];
    }
    __syncthreads();
#pragma unroll
    for (int index = 0; index < count; index++) {
        const int y = first + index * apart;
        if (left + along < pixels.width && top + y < pixels.height) {
            pixels.store(left + along, top + y, tile[y][along]);
        }
    }
}

template <typename Pixels>
int launch_move(const fsc_cuda_job *job, const Pixels &pixels)
{
    using Value = typename Pixels::Value;
    const MoveWork<Pixels> work = {pixels, settings_of<fsc_move_settings>(job)};
    if (work.settings.transposed) {
        constexpr int side = TURNED_SIDE<Value>;
        return launch_batch(turn_tiles<Pixels>, job,
                            dim3(divide_up(pixels.width, side), divide_up(pixels.height, side)),
                            MOVE_THREADS, 0, work);
    }
    const dim3 grid(divide_up(pixels.width, MOVE_THREADS),
                    divide_up(pixels.height, MOVED_ROWS<Value>));
    return launch_batch(move_rows<Pixels>, job, grid, MOVE_THREADS, 0, work);
}

#endif
