// Sorting networks in registers. The compiler unrolls them and drops every comparison whose result
// is not used, which turns a merge into a selection.
#ifndef FSC_KERNELS_MEDIAN_SORTING_CUH
#define FSC_KERNELS_MEDIAN_SORTING_CUH

#include "kernels/common/pixel.cuh"

// What a register holds: two 16-bit values that are sorted apart, or one of 32 bits.
struct Halves {
    FSC_DEVICE static uint32_t low(uint32_t first, uint32_t second)
    {
        return __vminu2(first, second);
    }
    FSC_DEVICE static uint32_t high(uint32_t first, uint32_t second)
    {
        return __vmaxu2(first, second);
    }
    FSC_DEVICE static uint32_t low(uint32_t first, uint32_t second, uint32_t third)
    {
        return smallest_of_three(first, second, third);
    }
    FSC_DEVICE static uint32_t high(uint32_t first, uint32_t second, uint32_t third)
    {
        return largest_of_three(first, second, third);
    }
};

struct Whole {
    template <typename... Rest>
    FSC_DEVICE static uint32_t low(uint32_t first, Rest... rest)
    {
        return ((first = min(first, rest)), ...);
    }
    template <typename... Rest>
    FSC_DEVICE static uint32_t high(uint32_t first, Rest... rest)
    {
        return ((first = max(first, rest)), ...);
    }
};

template <int Size, typename Kind = Halves>
struct Run {
    uint32_t at[Size > 0 ? Size : 1];
};

template <int Count, int First, int Step, int Size, typename Kind>
FSC_DEVICE Run<Count, Kind> slice(const Run<Size, Kind> &run)
{
    Run<Count, Kind> part = {};
#pragma unroll
    for (int index = 0; index < Count; index++) {
        part.at[index] = run.at[First + index * Step];
    }
    return part;
}

// Batcher's odd-even merge, for any two sizes.
template <int Left, int Right, typename Kind>
FSC_DEVICE Run<Left + Right, Kind> merge(const Run<Left, Kind> &left, const Run<Right, Kind> &right)
{
    if constexpr (Left == 0) {
        return right;
    } else if constexpr (Right == 0) {
        return left;
    } else if constexpr (Left == 1 && Right == 1) {
        return {{Kind::low(left.at[0], right.at[0]), Kind::high(left.at[0], right.at[0])}};
    } else {
        constexpr int odd_count = Left / 2 + Right / 2;
        constexpr int even_count = Left + Right - odd_count;
        const auto evens =
            merge(slice<(Left + 1) / 2, 0, 2>(left), slice<(Right + 1) / 2, 0, 2>(right));
        const auto odds = merge(slice<Left / 2, 1, 2>(left), slice<Right / 2, 1, 2>(right));
        Run<Left + Right, Kind> merged;
        merged.at[0] = evens.at[0];
        merged.at[Left + Right - 1] =
            even_count == odd_count ? odds.at[odd_count - 1] : evens.at[even_count - 1];
#pragma unroll
        for (int index = 0; index < (Left + Right - 1) / 2; index++) {
            merged.at[2 * index + 1] = Kind::low(odds.at[index], evens.at[index + 1]);
            merged.at[2 * index + 2] = Kind::high(odds.at[index], evens.at[index + 1]);
        }
        return merged;
    }
}

template <typename Kind = Halves>
FSC_DEVICE Run<3, Kind> sort_three(uint32_t first, uint32_t second, uint32_t third)
{
    const uint32_t low = Kind::low(first, second, third);
    const uint32_t high = Kind::high(first, second, third);
    return {{low, first ^ second ^ third ^ low ^ high, high}};
}

// As a 3x3 square, mostly in threes, which are cheap: its rows, its columns, its rising diagonals,
// and then the two places where neighbouring diagonals can overlap.
template <typename Kind>
FSC_DEVICE Run<9, Kind> sort_nine(Run<9, Kind> run)
{
    const auto three = [&](int first, int step) {
        const auto sorted =
            sort_three<Kind>(run.at[first], run.at[first + step], run.at[first + 2 * step]);
#pragma unroll
        for (int index = 0; index < 3; index++) {
            run.at[first + index * step] = sorted.at[index];
        }
    };
    const auto two = [&](int first, int second) {
        const uint32_t low = Kind::low(run.at[first], run.at[second]);
        run.at[second] = Kind::high(run.at[first], run.at[second]);
        run.at[first] = low;
    };
#pragma unroll
    for (int row = 0; row < 3; row++) {
        three(3 * row, 1);
    }
#pragma unroll
    for (int column = 0; column < 3; column++) {
        three(column, 3);
    }
    two(1, 3);
    three(2, 2);
    two(5, 7);
    two(2, 3);
    two(5, 6);
    return run;
}

template <int Size, typename Kind>
FSC_DEVICE Run<Size, Kind> sort(const Run<Size, Kind> &run)
{
    if constexpr (Size == 1) {
        return run;
    } else if constexpr (Size == 3) {
        return sort_three<Kind>(run.at[0], run.at[1], run.at[2]);
    } else if constexpr (Size == 9) {
        return sort_nine(run);
    } else {
        constexpr int half = Size / 2;
        return merge(sort(slice<half, 0, 1>(run)), sort(slice<Size - half, half, 1>(run)));
    }
}

// The median of two sorted runs, the second short and their total odd.
template <int Long, int Short, typename Kind>
FSC_DEVICE uint32_t median_of(const Run<Long, Kind> &many, const Run<Short, Kind> &few)
{
    constexpr int rank = (Long + Short) / 2;
    static_assert(rank >= Short && rank < Long, "the median has a place in every split");
    uint32_t median = many.at[rank];
#pragma unroll
    for (int index = 0; index < Short; index++) {
        median = Kind::low(median, Kind::high(many.at[rank - 1 - index], few.at[index]));
    }
    return median;
}

// Of three sorted rows.
template <typename Kind>
FSC_DEVICE uint32_t median_of_nine(const Run<3, Kind> &first, const Run<3, Kind> &second,
                                   const Run<3, Kind> &third)
{
    return sort_three<Kind>(Kind::high(first.at[0], second.at[0], third.at[0]),
                            sort_three<Kind>(first.at[1], second.at[1], third.at[1]).at[1],
                            Kind::low(first.at[2], second.at[2], third.at[2]))
        .at[1];
}

#endif
