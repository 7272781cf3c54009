// The emulator's kernels/hardware/early_launch.cuh. It runs one launch at a time.
#ifndef FSC_TESTS_EMULATOR_EARLY_LAUNCH_CUH
#define FSC_TESTS_EMULATOR_EARLY_LAUNCH_CUH

#include <hardware.cuh>

inline void let_next_launch_start()
{
}

inline void wait_for_earlier_launch()
{
}

template <typename Work>
cudaError_t launch_early(void (*kernel)(Work), dim3 grid, dim3 block, void *stream, Work work)
{
    return launch(kernel, grid, block, 0, stream, work);
}

#endif
