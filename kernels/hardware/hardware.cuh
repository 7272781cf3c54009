// Everything that the kernels need beyond plain C++ and CUDA's common intrinsics: launching, and
// instructions that differ between architectures. The tests' emulator has its own version.
#ifndef FSC_KERNELS_HARDWARE_CUH
#define FSC_KERNELS_HARDWARE_CUH

#include <cuda_runtime.h>
#include <stdint.h>

#define FSC_DEVICE __device__ __forceinline__

constexpr int DEFAULT_SHARED_BYTES = 48 << 10;

// The shared memory that the current device gives a block on request: 64 KB on sm_75, and more on
// every later architecture.
inline int most_shared_bytes()
{
    int device = 0;
    int bytes = DEFAULT_SHARED_BYTES;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
    return bytes;
}

// For __launch_bounds__: blocks of `threads` that a multiprocessor should run at once, which sets
// how many registers a thread may have. That is 48, or 64 on sm_75, which runs fewer threads.
constexpr int blocks_at_once(int threads)
{
#if __CUDA_ARCH__ >= 800
    return 1280 / threads;
#else
    return 1024 / threads;
#endif
}

// Up to CUDA 12.4, cudaLaunchKernel takes a kernel only as a plain pointer.
template <typename Work>
const void *address_of(void (*kernel)(Work))
{
    return reinterpret_cast<const void *>(kernel);
}

// It asks for all there is, so that threads which launch one kernel never lower each other's limit.
template <typename Work>
cudaError_t allow_shared(void (*kernel)(Work), int bytes)
{
    if (bytes <= DEFAULT_SHARED_BYTES) {
        return cudaSuccess;
    }
    cudaFuncAttributes attributes = {};
    cudaFuncGetAttributes(&attributes, kernel);
    return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                most_shared_bytes() - static_cast<int>(attributes.sharedSizeBytes));
}

template <typename Work>
cudaError_t launch(void (*kernel)(Work), dim3 grid, dim3 block, int shared_bytes, void *stream,
                   Work work)
{
    void *arguments[] = {&work};
    const cudaError_t result = allow_shared(kernel, shared_bytes);
    return result != cudaSuccess
               ? result
               : cudaLaunchKernel(address_of(kernel), grid, block, arguments, shared_bytes,
                                  static_cast<cudaStream_t>(stream));
}

// How many blocks one multiprocessor runs at once.
template <typename Work>
int resident_blocks(void (*kernel)(Work), int threads, int shared_bytes)
{
    int blocks = 0;
    allow_shared(kernel, shared_bytes);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes);
    return blocks > 0 ? blocks : 1;
}

template <typename Work>
cudaError_t can_run(void (*kernel)(Work))
{
    cudaFuncAttributes attributes;
    return cudaFuncGetAttributes(&attributes, kernel);
}

FSC_DEVICE uint4 *dynamic_shared()
{
    extern __shared__ uint4 block_memory[];
    return block_memory;
}

// Stops the compiler from lifting what depends on a value out of a loop. A path that few threads
// take would otherwise hold registers for all of them.
FSC_DEVICE int recomputed(int value)
{
    asm volatile("" : "+r"(value));
    return value;
}

// Within one unit in the last place.
FSC_DEVICE float approximate_reciprocal(float value)
{
    float reciprocal;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(value));
    return reciprocal;
}

// An address in device memory plus an offset. The compiler would otherwise take the sum apart, and
// add both parts again to every address that is made from it.
FSC_DEVICE void *summed_first(const void *address, ptrdiff_t offset)
{
    size_t sum;
    asm("add.s64 %0, %1, %2;" : "=l"(sum) : "l"(address), "l"(offset));
    return __cvta_global_to_generic(sum);
}

// Within two units in the last place.
FSC_DEVICE float approximate_root(float value)
{
    float root;
    asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(value));
    return root;
}

// sqrtf of a whole number, correctly rounded by one step of Newton's method. It leaves out sqrtf's
// branch for zero, denormals and infinity.
FSC_DEVICE float root_of_whole(float value)
{
    float inverse;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(fmaxf(value, 1)));
    const float rough = value * inverse;
    return fmaf(fmaf(-rough, rough, value), inverse * 0.5F, rough);
}

// On each 16-bit half. One instruction on sm_90.
FSC_DEVICE uint32_t largest_of_three(uint32_t first, uint32_t second, uint32_t third)
{
#if CUDART_VERSION >= 12000
    return __vimax3_u16x2(first, second, third);
#else
    return __vmaxu2(__vmaxu2(first, second), third);
#endif
}

FSC_DEVICE uint32_t smallest_of_three(uint32_t first, uint32_t second, uint32_t third)
{
#if CUDART_VERSION >= 12000
    return __vimin3_u16x2(first, second, third);
#else
    return __vminu2(__vminu2(first, second), third);
#endif
}

FSC_DEVICE uint32_t warp_total(uint32_t value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(~0U, value);
#else
    for (int distance = 16; distance > 0; distance /= 2) {
        value += __shfl_xor_sync(~0U, value, distance);
    }
    return value;
#endif
}

// Adds the value of the lane `distance` to the left, if there is one.
FSC_DEVICE uint32_t plus_earlier(uint32_t value, int distance)
{
    asm volatile("{ .reg .u32 earlier; .reg .pred exists;"
                 "shfl.sync.up.b32 earlier|exists, %0, %1, 0, 0xffffffff;"
                 "@exists add.u32 %0, %0, earlier; }"
                 : "+r"(value)
                 : "r"(distance));
    return value;
}

// sums (16x8) += left (16x16 bytes) x right (16x8 bytes), on the tensor cores, by a whole warp.
// Lane 4g + t gives columns 4t..4t+3 of left's rows g and g + 8, and rows 4t..4t+3 of right's
// column g. It holds columns 2t and 2t + 1 of the sums' row g, and then of row g + 8.
FSC_DEVICE void multiply_bytes(uint32_t (&sums)[4], uint32_t upper, uint32_t lower, uint32_t right)
{
#if __CUDA_ARCH__ >= 800
    asm volatile("mma.sync.aligned.m16n8k16.row.col.s32.u8.u8.s32 {%0,%1,%2,%3}, {%4,%5}, {%6}, "
                 "{%0,%1,%2,%3};"
                 : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
                 : "r"(upper), "r"(lower), "r"(right));
#else
    asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%0,%1}, {%4}, {%6}, {%0,%1};"
                 "mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%2,%3}, {%5}, {%6}, {%2,%3};"
                 : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
                 : "r"(upper), "r"(lower), "r"(right));
#endif
}

#endif
