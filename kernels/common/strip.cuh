// The layout of the kernels that run at memory speed. A warp owns a strip of a few rows, and each
// lane one quad of each row, in registers. Neighbours come by shuffle, so the lanes at the warp's
// two ends only feed the others. A block's warps are stacked, and share halo rows through L1.
#ifndef FSC_KERNELS_COMMON_STRIP_CUH
#define FSC_KERNELS_COMMON_STRIP_CUH

#include "kernels/common/frames.cuh"

constexpr int STRIP_WARPS = 4;
constexpr int STRIP_THREADS = STRIP_WARPS * LANES;

__host__ __device__ constexpr int strip_width(int halo)
{
    return 4 * LANES - 2 * round_up(halo, 4);
}

struct Strip {
    int x; // of this lane's quad
    int y;
    bool stores;

    FSC_DEVICE Strip(int rows, int halo)
    {
        const int offset = static_cast<int>(threadIdx.x) * 4 - round_up(halo, 4);
        x = blockIdx.x * strip_width(halo) + offset;
        y = (blockIdx.y * blockDim.y + threadIdx.y) * rows;
        stores = offset >= 0 && offset < strip_width(halo);
    }
};

template <typename Work>
cudaError_t launch_strips(void (*kernel)(Work), const fsc_cuda_job *job, int rows, int halo,
                          const Work &work)
{
    const fsc_plane &plane = job->job.source;
    const dim3 grid(divide_up(plane.width, strip_width(halo)),
                    divide_up(plane.height, rows * STRIP_WARPS));
    return launch_batch(kernel, job, grid, dim3(LANES, STRIP_WARPS), 0, work);
}

#endif
