// The emulator's version of kernels/hardware/hardware.cuh, with the intrinsics that nvcc has.
#ifndef EMULATOR_HARDWARE_CUH
#define EMULATOR_HARDWARE_CUH

#include <vector_functions.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "threads.h"

#undef __grid_constant__
#define __grid_constant__
#undef __shared__
#define __shared__ static
#define __launch_bounds__(...)
#define FSC_DEVICE inline

using std::max;
using std::min;

constexpr int DEFAULT_SHARED_BYTES = 48 << 10;

inline int most_shared_bytes()
{
    return emulator::SHARED_BYTES;
}

constexpr int blocks_at_once(int)
{
    return 1;
}

template <typename Work>
cudaError_t launch(void (*kernel)(Work), dim3 grid, dim3 block, int shared_bytes, void *, Work work)
{
    return emulator::launch(grid, block, shared_bytes, [&] { kernel(work); });
}

template <typename Work>
int resident_blocks(void (*)(Work), int, int)
{
    return 2;
}

template <typename Work>
cudaError_t can_run(void (*)(Work))
{
    return cudaSuccess;
}

inline uint4 *dynamic_shared()
{
    return emulator::shared_memory();
}

template <typename To, typename From>
To same_bits(From value)
{
    To bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

inline float __uint_as_float(uint32_t bits)
{
    return same_bits<float>(bits);
}

inline uint32_t __float_as_uint(float value)
{
    return same_bits<uint32_t>(value);
}

inline int recomputed(int value)
{
    return value;
}

inline float approximate_reciprocal(float value)
{
    return 1 / value;
}

inline void *summed_first(const void *address, ptrdiff_t offset)
{
    return const_cast<char *>(static_cast<const char *>(address)) + offset;
}

inline float approximate_root(float value)
{
    return std::sqrt(value);
}

inline float root_of_whole(float value)
{
    return std::sqrt(value);
}

template <typename Value>
Value __ldg(const Value *address)
{
    return *address;
}

inline uint32_t __byte_perm(uint32_t low, uint32_t high, uint32_t selector)
{
    const uint64_t bytes = static_cast<uint64_t>(high) << 32 | low;
    uint32_t result = 0;
    for (int index = 0; index < 4; index++) {
        result |= (bytes >> 8 * (selector >> 4 * index & 7) & 255) << 8 * index;
    }
    return result;
}

inline uint32_t __dp2a_lo(uint32_t halves, uint32_t bytes, uint32_t sum)
{
    return sum + (halves & 0xFFFF) * (bytes & 255) + (halves >> 16) * (bytes >> 8 & 255);
}

inline uint32_t __dp2a_hi(uint32_t halves, uint32_t bytes, uint32_t sum)
{
    return __dp2a_lo(halves, bytes >> 16, sum);
}

inline uint32_t __dp4a(uint32_t first, uint32_t second, uint32_t sum)
{
    for (int shift = 0; shift < 32; shift += 8) {
        sum += (first >> shift & 255) * (second >> shift & 255);
    }
    return sum;
}

inline uint32_t __vsadu4(uint32_t first, uint32_t second)
{
    uint32_t sum = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        sum += std::abs(static_cast<int>((first >> shift & 255) - (second >> shift & 255)));
    }
    return sum;
}

inline uint32_t __vsubus4(uint32_t first, uint32_t second)
{
    uint32_t excess = 0;
    for (uint32_t byte = 255; byte != 0; byte <<= 8) {
        excess |= max(first & byte, second & byte) - (second & byte);
    }
    return excess;
}

inline uint32_t __vaddus4(uint32_t first, uint32_t second)
{
    return ~__vsubus4(~first, second);
}

inline uint32_t __vabsdiffu4(uint32_t first, uint32_t second)
{
    return __vsubus4(first, second) | __vsubus4(second, first);
}

inline uint32_t __vmaxu2(uint32_t first, uint32_t second)
{
    return max(first >> 16, second >> 16) << 16 | max(first & 0xFFFF, second & 0xFFFF);
}

inline uint32_t __vminu2(uint32_t first, uint32_t second)
{
    return ~__vmaxu2(~first, ~second);
}

inline uint32_t largest_of_three(uint32_t first, uint32_t second, uint32_t third)
{
    return __vmaxu2(__vmaxu2(first, second), third);
}

inline uint32_t smallest_of_three(uint32_t first, uint32_t second, uint32_t third)
{
    return __vminu2(__vminu2(first, second), third);
}

inline uint32_t __umulhi(uint32_t first, uint32_t second)
{
    return static_cast<uint64_t>(first) * second >> 32;
}

inline uint32_t __brev(uint32_t bits)
{
    uint32_t reversed = 0;
    for (int bit = 0; bit < 32; bit++) {
        reversed |= (bits >> bit & 1) << (31 - bit);
    }
    return reversed;
}

#define __ldca __ldg
#define __clz __builtin_clz // of anything but 0
#define __fdividef(first, second) ((first) / (second))
#define __popc __builtin_popcount
#define __ffs __builtin_ffs

inline uint32_t atomicAdd(uint32_t *address, uint32_t value)
{
    return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
}

inline uint32_t atomicOr(uint32_t *address, uint32_t value)
{
    return __atomic_fetch_or(address, value, __ATOMIC_RELAXED);
}

// One thread runs at a time.
inline uint32_t atomicMin(uint32_t *address, uint32_t value)
{
    return std::exchange(*address, min(*address, value));
}

inline uint32_t atomicMax(uint32_t *address, uint32_t value)
{
    return std::exchange(*address, max(*address, value));
}

inline uint32_t atomicCAS(uint32_t *address, uint32_t expected, uint32_t value)
{
    return __sync_val_compare_and_swap(address, expected, value);
}

inline void __syncthreads()
{
    emulator::wait_for_block();
}

template <typename Value>
Value __shfl_down_sync(unsigned, Value value, int lanes)
{
    const emulator::Offer *offers = emulator::exchange({{same_bits<uint32_t>(value)}});
    const int other = emulator::lane() + lanes;
    const bool exists = other >= 0 && other < emulator::WARP_LANES;
    return exists ? same_bits<Value>(offers[other].words[0]) : value;
}

template <typename Value>
Value __shfl_up_sync(unsigned mask, Value value, int lanes)
{
    return __shfl_down_sync(mask, value, -lanes);
}

inline uint32_t __shfl_sync(unsigned, uint32_t value, int lane)
{
    return emulator::exchange({{value}})[lane % emulator::WARP_LANES].words[0];
}

inline uint32_t __shfl_xor_sync(unsigned, uint32_t value, int lanes)
{
    return emulator::exchange({{value}})[emulator::lane() ^ lanes].words[0];
}

inline uint32_t warp_total(uint32_t value)
{
    const emulator::Offer *offers = emulator::exchange({{value}});
    uint32_t total = 0;
    for (int lane = 0; lane < emulator::WARP_LANES; lane++) {
        total += offers[lane].words[0];
    }
    return total;
}

inline uint32_t plus_earlier(uint32_t value, int distance)
{
    const uint32_t earlier = __shfl_up_sync(~0U, value, distance);
    return emulator::lane() >= distance ? value + earlier : value;
}

inline void __syncwarp()
{
    emulator::exchange({});
}

inline uint32_t __ballot_sync(unsigned, bool holds)
{
    return warp_total(static_cast<uint32_t>(holds) << emulator::lane());
}

inline bool __any_sync(unsigned mask, bool holds)
{
    return __ballot_sync(mask, holds) != 0;
}

inline uint32_t __funnelshift_r(uint32_t low, uint32_t high, uint32_t shift)
{
    return (static_cast<uint64_t>(high) << 32 | low) >> shift % 32;
}

// For results that are not negative. The product of two floats is exact in a double.
inline float __fmul_rd(float first, float second)
{
    const double exact = static_cast<double>(first) * second;
    const float nearest = static_cast<float>(exact);
    return nearest > exact ? std::nextafter(nearest, 0.0F) : nearest;
}

inline void multiply_bytes(uint32_t (&sums)[4], uint32_t upper, uint32_t lower, uint32_t right)
{
    const emulator::Offer *offers = emulator::exchange({{upper, lower, right}});
    const int group = emulator::lane() / 4;
    for (int index = 0; index < 4; index++) {
        const int column = emulator::lane() % 4 * 2 + index % 2;
        for (int member = 0; member < 4; member++) {
            sums[index] = __dp4a(offers[4 * group + member].words[index / 2],
                                 offers[4 * column + member].words[2], sums[index]);
        }
    }
}

#endif
