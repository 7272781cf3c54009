// What NVRTC has built in, for compiling the same text as C++. It includes no standard header,
// since those would take ten times as long to compile as a filter does.
#ifndef EMULATOR_MODULE_PRELUDE_H
#define EMULATOR_MODULE_PRELUDE_H

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;

// clang-format off
#define EMULATED_VECTORS(name, type)                                                               \
    struct name##2 { type x, y; };                                                                 \
    struct name##3 { type x, y, z; };                                                              \
    struct name##4 { type x, y, z, w; };                                                           \
    inline name##2 make_##name##2(type x, type y) { return {x, y}; }                               \
    inline name##3 make_##name##3(type x, type y, type z) { return {x, y, z}; }                    \
    inline name##4 make_##name##4(type x, type y, type z, type w) { return {x, y, z, w}; }
EMULATED_VECTORS(uchar, unsigned char)
EMULATED_VECTORS(ushort, unsigned short)
EMULATED_VECTORS(int, int)
EMULATED_VECTORS(uint, unsigned)
EMULATED_VECTORS(float, float)
typedef uint3 dim3;

#include "module_host.h"

static const EmulatorHost *emulator_host;

#define threadIdx (*emulator_host->thread_index)
#define blockIdx (*emulator_host->block_index)
#define blockDim (*static_cast<const uint3 *>(emulator_host->block_size))
#define gridDim (*static_cast<const uint3 *>(emulator_host->grid_size))

#define __global__
#define __device__
#define __host__
#define __constant__
#define __noinline__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __shared__ static __attribute__((section("emulated_shared")))

inline void __syncthreads() { emulator_host->wait_for_block(); }
inline void __nanosleep(unsigned) { emulator_host->sleep(); }
inline long long clock64() { return emulator_host->clock(); }

#define EMULATED_UNARY(name)                                                                       \
    inline float name##f(float a) { return __builtin_##name##f(a); }                               \
    inline float name(float a) { return __builtin_##name##f(a); }                                  \
    template <typename A> double name(A a) { return __builtin_##name(a); }
#define EMULATED_BINARY(name)                                                                      \
    inline float name##f(float a, float b) { return __builtin_##name##f(a, b); }                   \
    inline float name(float a, float b) { return __builtin_##name##f(a, b); }                      \
    template <typename A, typename B> double name(A a, B b) { return __builtin_##name(a, b); }
EMULATED_UNARY(acos) EMULATED_UNARY(asin) EMULATED_UNARY(atan) EMULATED_UNARY(cbrt)
EMULATED_UNARY(ceil) EMULATED_UNARY(cos) EMULATED_UNARY(exp) EMULATED_UNARY(exp2)
EMULATED_UNARY(fabs) EMULATED_UNARY(floor) EMULATED_UNARY(log) EMULATED_UNARY(log10)
EMULATED_UNARY(log2) EMULATED_UNARY(rint) EMULATED_UNARY(round) EMULATED_UNARY(sin)
EMULATED_UNARY(sqrt) EMULATED_UNARY(tan) EMULATED_UNARY(tanh) EMULATED_UNARY(trunc)
EMULATED_BINARY(atan2) EMULATED_BINARY(copysign) EMULATED_BINARY(fmax) EMULATED_BINARY(fmin)
EMULATED_BINARY(fmod) EMULATED_BINARY(hypot) EMULATED_BINARY(pow)

template <typename A> auto abs(A a) { return a < 0 ? -a : a + 0; }
template <typename A, typename B> auto min(A a, B b) { return a < b || b != b ? +a : +b; }
template <typename A, typename B> auto max(A a, B b) { return a > b || b != b ? +a : +b; }
template <typename A> bool isnan(A a) { return __builtin_isnan(a); }
template <typename A> bool isinf(A a) { return __builtin_isinf(a); }
template <typename A> bool isfinite(A a) { return __builtin_isfinite(a); }
inline float fmaf(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
inline float rsqrtf(float a) { return 1 / sqrtf(a); }
inline float __expf(float a) { return expf(a); }
inline float __saturatef(float a) { return fminf(fmaxf(a, 0), 1); }
inline int __float2int_rn(float a) { return rintf(a); }
inline float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
inline float __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
template <typename A> A __ldg(const A *address) { return *address; }
// One thread runs at a time.
template <typename A, typename B> A atomicAdd(A *sum, B b) { const A a = *sum; *sum += b; return a; }

extern "C" void *memcpy(void *to, const void *from, size_t size);
extern "C" int printf(const char *format, ...);
// clang-format on

// The linker defines these for a section whose name could be a variable's.
extern "C" __attribute__((visibility("hidden"))) char __start_emulated_shared[],
    __stop_emulated_shared[];
__shared__ __attribute__((used)) char emulated_shared_is_never_empty;

template <typename Argument>
void emulated_call(void (*kernel)(Argument), void *argument)
{
    kernel(*static_cast<Argument *>(argument));
}

// The emulator puts this after the text.
#define EMULATED_MODULE(kernel)                                                                    \
    extern "C" __attribute__((visibility("default"))) const EmulatedModule emulated_module = {     \
        &emulator_host, [](void *emulated_argument) { emulated_call(kernel, emulated_argument); }, \
        __start_emulated_shared, __stop_emulated_shared};

#endif
