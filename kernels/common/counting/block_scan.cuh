// Running totals over a block of LEVELS threads. All of them must make each call.
#ifndef FSC_KERNELS_COMMON_COUNTING_BLOCK_SCAN_CUH
#define FSC_KERNELS_COMMON_COUNTING_BLOCK_SCAN_CUH

#include <string.h>

#include "kernels/common/pixel.cuh"

constexpr int LEVELS = 256;

template <typename Value>
struct Scanned {
    Value up_to; // this thread's, with it
    Value total;
};

// `Value` is made of words, and zeros must change nothing that they are joined to.
template <typename Value, typename Join>
FSC_DEVICE Scanned<Value> scan_block(Value value, Join join)
{
    __shared__ Value of_warps[LEVELS / LANES];
    const int lane = threadIdx.x % LANES;
#pragma unroll
    for (int distance = 1; distance < LANES; distance *= 2) {
        uint32_t words[sizeof value / 4];
        memcpy(words, &value, sizeof value);
#pragma unroll
        for (uint32_t &word : words) {
            word = from_left(word, distance);
        }
        Value earlier;
        memcpy(&earlier, words, sizeof earlier);
        value = lane >= distance ? join(earlier, value) : value;
    }
    __syncthreads();
    if (lane == LANES - 1) {
        of_warps[threadIdx.x / LANES] = value;
    }
    __syncthreads();
    Scanned<Value> scanned = {};
#pragma unroll
    for (unsigned warp = 0; warp < LEVELS / LANES; warp++) {
        scanned.up_to = warp == threadIdx.x / LANES ? join(scanned.total, value) : scanned.up_to;
        scanned.total = join(scanned.total, of_warps[warp]);
    }
    return scanned;
}

template <typename Value>
FSC_DEVICE Scanned<Value> running_total(Value value)
{
    return scan_block(value, [](Value first, Value second) { return first + second; });
}

// Of values that are not negative.
template <typename Value>
FSC_DEVICE Value block_maximum(Value value)
{
    return scan_block(value, [](Value first, Value second) { return max(first, second); }).total;
}

// A thread's part of a histogram: the threads have equal runs of neighbouring bins.
struct BinRun {
    int first;
    int end;

    FSC_DEVICE explicit BinRun(int bins)
        : first(min(static_cast<int>(threadIdx.x) * divide_up(bins, LEVELS), bins)),
          end(min(first + divide_up(bins, LEVELS), bins))
    {
    }

    template <typename Term>
    FSC_DEVICE auto sum(Term term) const
    {
        decltype(term(0)) total = 0;
#pragma unroll 8
        for (int bin = first; bin < end; bin++) {
            total += term(bin);
        }
        return total;
    }
};

#endif
