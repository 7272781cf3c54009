// Whether the minimum of 16-bit pairs is one instruction, as from sm_90 with CUDA 12, or takes
// several and more registers. The tests' emulator has its own version.
#ifndef FSC_KERNELS_HARDWARE_PAIR_MINIMUM_CUH
#define FSC_KERNELS_HARDWARE_PAIR_MINIMUM_CUH

#include <hardware.cuh>

// In the device code that is being compiled.
#if CUDART_VERSION >= 12000 && __CUDA_ARCH__ >= 900
constexpr bool HAS_PAIR_MINIMUM = true;
#else
constexpr bool HAS_PAIR_MINIMUM = false;
#endif

// In the build of a kernel that the current device runs.
template <typename Work>
bool has_pair_minimum(void (*kernel)(Work))
{
    cudaFuncAttributes attributes = {};
    cudaFuncGetAttributes(&attributes, kernel);
    return CUDART_VERSION >= 12000 && attributes.ptxVersion >= 90;
}

#endif
