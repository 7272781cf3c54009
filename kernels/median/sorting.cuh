// Sorting networks on two 16-bit values to a register. The compiler unrolls them and drops every
// comparison whose result is not used, which turns a merge into a selection.
#ifndef FSC_KERNELS_MEDIAN_SORTING_CUH
#define FSC_KERNELS_MEDIAN_SORTING_CUH

#include "kernels/common/pixel.cuh"

template <int Size>
struct Run {
    uint32_t at[Size > 0 ? Size : 1];
};

template <int Count, int First, int Step, int Size>
FSC_DEVICE Run<Count> slice(const Run<Size> &run)
{
    Run<Count> part = {};
#pragma unroll
    for (int index = 0; index < Count; index++) {
        part.at[index] = run.at[First + index * Step];
    }
    return part;
}

// Batcher's odd-even merge, for any two sizes.
template <int Left, int Right>
FSC_DEVICE Run<Left + Right> merge(const Run<Left> &left, const Run<Right> &right)
{
    if constexpr (Left == 0) {
        return right;
    } else if constexpr (Right == 0) {
        return left;
    } else if constexpr (Left == 1 && Right == 1) {
        return {{__vminu2(left.at[0], right.at[0]), __vmaxu2(left.at[0], right.at[0])}};
    } else {
        constexpr int odd_count = Left / 2 + Right / 2;
        constexpr int even_count = Left + Right - odd_count;
        const auto evens =
            merge(slice<(Left + 1) / 2, 0, 2>(left), slice<(Right + 1) / 2, 0, 2>(right));
        const auto odds = merge(slice<Left / 2, 1, 2>(left), slice<Right / 2, 1, 2>(right));
        Run<Left + Right> merged;
        merged.at[0] = evens.at[0];
        merged.at[Left + Right - 1] =
            even_count == odd_count ? odds.at[odd_count - 1] : evens.at[even_count - 1];
#pragma unroll
        for (int index = 0; index < (Left + Right - 1) / 2; index++) {
            merged.at[2 * index + 1] = __vminu2(odds.at[index], evens.at[index + 1]);
            merged.at[2 * index + 2] = __vmaxu2(odds.at[index], evens.at[index + 1]);
        }
        return merged;
    }
}

FSC_DEVICE Run<3> sort_three(uint32_t first, uint32_t second, uint32_t third)
{
    const uint32_t low = smallest_of_three(first, second, third);
    const uint32_t high = largest_of_three(first, second, third);
    return {{low, first ^ second ^ third ^ low ^ high, high}};
}

template <int Size>
FSC_DEVICE Run<Size> sort(const Run<Size> &run)
{
    if constexpr (Size == 1) {
        return run;
    } else if constexpr (Size == 3) {
        return sort_three(run.at[0], run.at[1], run.at[2]);
    } else {
        constexpr int half = Size / 2;
        return merge(sort(slice<half, 0, 1>(run)), sort(slice<Size - half, half, 1>(run)));
    }
}

// The median of two sorted runs, the second short and their total odd.
template <int Long, int Short>
FSC_DEVICE uint32_t median_of(const Run<Long> &many, const Run<Short> &few)
{
    constexpr int rank = (Long + Short) / 2;
    static_assert(rank >= Short && rank < Long, "the median has a place in every split");
    uint32_t median = many.at[rank];
#pragma unroll
    for (int index = 0; index < Short; index++) {
        median = __vminu2(median, __vmaxu2(many.at[rank - 1 - index], few.at[index]));
    }
    return median;
}

#endif
