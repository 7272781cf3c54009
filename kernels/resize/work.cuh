// What resize's kernels share.
#ifndef FSC_KERNELS_RESIZE_WORK_CUH
#define FSC_KERNELS_RESIZE_WORK_CUH

#include "kernels/common/moved_pixels.cuh"
#include "kernels/resize/taps.h"

constexpr int COLUMN_THREADS = 128;

template <typename Pixels>
struct ResizeWork {
    Pixels pixels;
    fsc_resize_settings settings;
};

// For a kernel in which a thread makes `rows` pixels of a column of the result.
template <typename Work>
int launch_columns(void (*kernel)(Work), int rows, const fsc_cuda_job *job, const Work &work)
{
    const dim3 grid(divide_up(work.pixels.width, COLUMN_THREADS),
                    divide_up(work.pixels.height, rows));
    return launch_batch(kernel, job, grid, COLUMN_THREADS, 0, work);
}

#endif
