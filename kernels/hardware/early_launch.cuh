// From sm_90, a kernel's blocks may start while the last of the kernel before it finish, which
// hides the gap between two launches. The tests' emulator has its own version.
#ifndef FSC_KERNELS_HARDWARE_EARLY_LAUNCH_CUH
#define FSC_KERNELS_HARDWARE_EARLY_LAUNCH_CUH

#include <hardware.cuh>

// For the earlier kernel.
FSC_DEVICE void let_next_launch_start()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// The later one must call this before it touches what the earlier one writes.
FSC_DEVICE void wait_for_earlier_launch()
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Only code that was built for sm_90 or later can wait, so any other starts as usual.
template <typename Work>
cudaError_t launch_early(void (*kernel)(Work), dim3 grid, dim3 block, void *stream, Work work)
{
    cudaFuncAttributes built = {};
    cudaFuncGetAttributes(&built, kernel);
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config = {grid,   block,
                                       0,      static_cast<cudaStream_t>(stream),
                                       &early, built.ptxVersion >= 90 ? 1U : 0U};
    void *arguments[] = {&work};
    return cudaLaunchKernelExC(&config, address_of(kernel), arguments);
}

#endif
