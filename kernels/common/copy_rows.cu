// Copies a plane to one with any other stride. A row of blocks takes each row, in words if both
// planes are made of them and otherwise in bytes.
#include "backends/cuda/copy_rows.h"
#include "backends/cuda/driver.h"
#include "base/arithmetic.h"
#include "kernels/common/batch.cuh"

namespace
{

constexpr int THREADS = 256;
constexpr int UNITS_A_THREAD = 4;

struct RowWork {
    PerFrame<uint8_t> from;
    PerFrame<uint8_t> to;
    ptrdiff_t from_stride;
    ptrdiff_t to_stride;
    int units;
};

template <typename Unit>
__global__ __launch_bounds__(THREADS) void copy_rows(const RowWork work)
{
    const auto *from = reinterpret_cast<const Unit *>(work.from + blockIdx.y * work.from_stride);
    auto *to = reinterpret_cast<Unit *>(work.to + blockIdx.y * work.to_stride);
    const int step = gridDim.x * THREADS;
    for (int index = blockIdx.x * THREADS + threadIdx.x; index < work.units; index += step) {
        to[index] = from[index];
    }
}

} // namespace

int fsc_kernels_copy_rows(const fsc_plane *from, const fsc_plane *to, void *stream)
{
    const bool words = fsc_plane_has_whole_words(from) && fsc_plane_has_whole_words(to);
    const int units = static_cast<int>(fsc_plane_row_bytes(from) / (words ? 4 : 1));
    cudaError_t result = cudaSuccess;
    for (int first = 0; result == cudaSuccess && first < to->frames; first += FSC_MOST_LAYERS) {
        const int count = fsc_min(to->frames - first, FSC_MOST_LAYERS);
        const RowWork work = {pixels_of(fsc_plane_frames(from, first, count)),
                              pixels_of(fsc_plane_frames(to, first, count)), from->stride,
                              to->stride, units};
        const dim3 grid((units - 1) / (THREADS * UNITS_A_THREAD) + 1, from->height, count);
        result = launch(words ? copy_rows<uint32_t> : copy_rows<uint8_t>, grid, dim3(THREADS), 0,
                        stream, work);
    }
    return result;
}
