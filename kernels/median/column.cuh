// Medians of radius 2 to 4 down a column, by sorting networks that neighbouring windows share.
// Each row is sorted once and merged into a pair. Four windows in turn share Radius - 1 pairs. Each
// two of them share one pair more, which leaves a window one row of its own. At radius 2:
//
//     row       0   1 2   3 4   5 6   7
//     window 0  o   pair  PAIR
//     window 1      pair  PAIR  o
//     window 2        o   PAIR  pair
//     window 3            PAIR  pair  o
#ifndef FSC_KERNELS_MEDIAN_COLUMN_CUH
#define FSC_KERNELS_MEDIAN_COLUMN_CUH

#include "kernels/median/sorting.cuh"

// Merges two runs of a window, and keeps those that could yet be its median:
// the middle ones, one more than the `Rest` that are still to come.
template <int Rest, int Left, int Right, typename Kind>
FSC_DEVICE auto merge_middle(const Run<Left, Kind> &left, const Run<Right, Kind> &right)
{
    constexpr int count = Rest < Left + Right ? Rest + 1 : Left + Right;
    constexpr int first = (Left + Right - count) / 2;
    return slice<count, first, 1>(merge(left, right));
}

// Of Radius - 1 pairs of rows, which is all but three rows of a window.
template <int Radius, int Size, typename Kind>
FSC_DEVICE auto merge_shared(const Run<Size, Kind> *pairs)
{
    constexpr int rest = 3 * (2 * Radius + 1);
    if constexpr (Radius == 2) {
        return pairs[0];
    } else if constexpr (Radius == 3) {
        return merge_middle<rest>(pairs[0], pairs[1]);
    } else {
        return merge_middle<rest>(merge(pairs[0], pairs[1]), pairs[2]);
    }
}

constexpr int COLUMN_STEP = 4;

// Walks down a tile of `Pitch` words to a row, COLUMN_STEP windows at a time. It starts at
// FIRST_TOP, where the first steps only gather rows.
template <int Radius, int Pitch, typename Kind>
struct Column {
    static constexpr int SIDE = 2 * Radius + 1;
    static constexpr int FIRST_TOP = -round_up(2 * Radius, COLUMN_STEP);
    const uint32_t *corner;
    Run<SIDE, Kind> rows[2 * Radius + COLUMN_STEP];
    Run<2 * SIDE, Kind> pairs[Radius + 1]; // of rows 2i + 1 and 2i + 2

    FSC_DEVICE Run<SIDE, Kind> sorted_row(int row) const
    {
        Run<SIDE, Kind> samples;
#pragma unroll
        for (int index = 0; index < SIDE; index++) {
            samples.at[index] = corner[row * Pitch + index];
        }
        return sort(samples);
    }

    // Moves down a step, to the windows whose first starts at row `top`.
    FSC_DEVICE void advance(int top)
    {
#pragma unroll
        for (int row = 0; row < 2 * Radius + COLUMN_STEP; row++) {
            rows[row] = row < 2 * Radius ? rows[row + COLUMN_STEP] : sorted_row(max(top + row, 0));
        }
#pragma unroll
        for (int pair = 0; pair <= Radius; pair++) {
            pairs[pair] = pair < Radius - 1 ? pairs[pair + COLUMN_STEP / 2]
                                            : merge(rows[2 * pair + 1], rows[2 * pair + 2]);
        }
    }

    FSC_DEVICE void find_medians(uint32_t *medians) const
    {
        const auto shared = merge_shared<Radius>(pairs + 1);
#pragma unroll
        for (int half = 0; half < 2; half++) {
            const auto common = merge_middle<SIDE>(shared, pairs[half * Radius]);
            medians[2 * half] = median_of(common, rows[2 * half]);
            medians[2 * half + 1] = median_of(common, rows[2 * half + SIDE]);
        }
    }
};

#endif
