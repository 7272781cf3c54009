// What NVRTC is given before a raw kernel: the parts of the usual headers that device code uses,
// and the kernel that is really launched. The user's own becomes a function which that one calls,
// so its linkage and the order and types of its arguments are the compiler's concern.
typedef signed char int8_t;
typedef unsigned char uint8_t, uchar;
typedef short int16_t;
typedef unsigned short uint16_t, ushort;
typedef int int32_t;
typedef unsigned uint32_t, uint;
typedef long int64_t, intptr_t;
typedef unsigned long uint64_t, uintptr_t, ulong;

#ifndef NULL
#define NULL 0
#endif
#ifndef INFINITY
#define INFINITY __int_as_float(0x7F800000)
#define NAN __int_as_float(0x7FC00000)
#endif
#define FLT_MAX 3.40282347e+38F
#define FLT_MIN 1.17549435e-38F
#define FLT_EPSILON 1.19209290e-7F
#define DBL_MAX 1.7976931348623157e+308
#define UCHAR_MAX 255
#define UINT8_MAX 255
#define USHRT_MAX 65535
#define UINT16_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define M_PI 3.14159265358979323846
#define M_E 2.7182818284590452354
#define M_SQRT2 1.41421356237309504880

namespace std
{
using ::abs, ::atan2, ::ceil, ::cos, ::exp, ::fabs, ::floor, ::fmax, ::fmin, ::hypot, ::log, ::max,
    ::min, ::pow, ::round, ::sin, ::sqrt;
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::size_t, ::uint16_t, ::uint32_t, ::uint64_t,
    ::uint8_t;
} // namespace std

struct fsc_work {
    void *fsc_source;
    void *fsc_destination;
    int fsc_width;
    int fsc_height;
    int fsc_order; // an fsc_thread_order
    int fsc_block_class;
    int fsc_shared_bytes;
    union {
        int fsc_whole;
        float fsc_real;
    } fsc_values[16];
};

static __device__ __forceinline__ void fsc_call_kernel(const fsc_work &fsc_job);

#if FSC_ORDERED
// For the check, threads run in a forced order, forward or backward, so that a race has the other
// winner in each. Blocks go by classes, a launch for each. In a block the warps start one after
// another, and do so again after each barrier.
enum { FSC_FREE, FSC_FORWARD, FSC_BACKWARD };
static __device__ int fsc_order;

// Neighbours differ, and so do the first and the last, which meet where a row wraps round.
static __device__ int fsc_class_of_block()
{
    const unsigned column = blockIdx.x + 1 == gridDim.x ? 2 : blockIdx.x % 2;
    const unsigned row = blockIdx.y + 1 == gridDim.y ? 2 : blockIdx.y % 2;
    return 3 * row + column;
}

static __device__ __noinline__ void fsc_wait_for_turn()
{
    const int warps = 8;
    const long long cycles_a_turn = 4000; // several trips to memory
    const int warp = (threadIdx.y * blockDim.x + threadIdx.x) / 32;
    const int turn = fsc_order == FSC_FREE ? 0 : fsc_order == FSC_FORWARD ? warp : warps - 1 - warp;
    for (const long long start = clock64(); clock64() - start < turn * cycles_a_turn;) {
        __nanosleep(100);
    }
}

static __device__ __forceinline__ void fsc_barrier()
{
    __syncthreads();
    fsc_wait_for_turn();
}

// Shared memory starts as whatever the last block left, which is often what this one would store.
// The kernel's own variables end where the dynamic part begins.
static __device__ __forceinline__ void fsc_fill_shared(unsigned bytes, unsigned word)
{
#ifdef __CUDA_ARCH__
    extern __shared__ __align__(16) unsigned char fsc_dynamic[];
    const unsigned end = __cvta_generic_to_shared(fsc_dynamic);
    const unsigned start = end - min(end, (bytes + 15) / 16 * 16);
    unsigned dynamic;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(dynamic));
    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    for (unsigned place = start + 4 * thread; place + 4 <= start + bytes + dynamic;
         place += 4 * blockDim.x * blockDim.y) {
        asm volatile("st.shared.u32 [%0], %1;" : : "r"(place), "r"(word) : "memory");
    }
#endif
}
#endif

extern "C" __global__ void __launch_bounds__(256) fsc_entry(const fsc_work fsc_job)
{
#if FSC_ORDERED
    if (fsc_job.fsc_order != FSC_FREE && fsc_class_of_block() != fsc_job.fsc_block_class) {
        return;
    }
    fsc_order = fsc_job.fsc_order;
    fsc_fill_shared(fsc_job.fsc_shared_bytes, fsc_job.fsc_order == FSC_BACKWARD ? ~0U : 0U);
    fsc_barrier();
#endif
    fsc_call_kernel(fsc_job);
}

#if FSC_ORDERED
#define __syncthreads fsc_barrier
#endif
#undef __global__
#define __global__ __device__
#undef __launch_bounds__
#define __launch_bounds__(...)
