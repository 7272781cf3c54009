// The sum or the minimum of each of several neighbouring windows, after van Herk. They share a
// core, and each adds an end of the words before the core and a start of those after it:
//
//     line       0 1 2 | 3 4 5 6 | 7 8 9
//     window 1     1 2 | 3 4 5 6 | 7
//
// Nothing is ever subtracted, so a word affects only the windows that hold it. Floats are added as
// trees, and a long core's parts as doubles, so that none is rounded more than six times.
//
// A Join has:  Word, NOTHING, and join(first, second) for words and for their Total
#ifndef FSC_KERNELS_COMMON_WINDOWS_CUH
#define FSC_KERNELS_COMMON_WINDOWS_CUH

#include "kernels/common/deep_frames.cuh"

template <typename Join, int Count, typename Word>
FSC_DEVICE Word join_tree(const Word *words)
{
    if constexpr (Count == 1) {
        return words[0];
    } else {
        return Join::join(join_tree<Join, Count / 2>(words),
                          join_tree<Join, Count / 2>(words + Count / 2));
    }
}

// Joins an even `count` of words, as trees of 2 to 16. It is below `Limit`, unless that is 0.
template <typename Join, int Limit, typename Word>
FSC_DEVICE Word join_core(const Word *words, int count)
{
    constexpr int part = 16;
    if constexpr (Limit == 2) {
        return Join::NOTHING;
    } else if constexpr (Limit > 0) {
        constexpr int half = Limit / 2;
        const Word rest = join_core<Join, half>(words + (count & half), count % half);
        return count & half ? Join::join(rest, join_tree<Join, half>(words)) : rest;
    } else {
        const Word rest = join_core<Join, part>(words + (count & -part), count & (part - 1));
        if (count < part) {
            return rest;
        }
        std::conditional_t<IS_FLOAT<Word>, double, Word> total = rest;
#pragma unroll 1
        for (; count >= part; count -= part, words += part) {
            total = Join::join(total, decltype(total){join_tree<Join, part>(words)});
        }
        return static_cast<Word>(total);
    }
}

// Joins to each word all those before it. For floats that is Sklansky's scan, which is shallow.
template <typename Join, int Count, typename Word>
FSC_DEVICE void scan(Word (&words)[Count])
{
    if constexpr (IS_FLOAT<Word>) {
#pragma unroll
        for (int size = 1; size < Count; size *= 2) {
#pragma unroll
            for (int index = size; index < Count; index++) {
                if (index & size) {
                    words[index] = Join::join(words[(index & -size) - 1], words[index]);
                }
            }
        }
    } else {
#pragma unroll
        for (int index = 1; index < Count; index++) {
            words[index] = Join::join(words[index - 1], words[index]);
        }
    }
}

// results[i] joins `side` words from line[i]. Windows too short to share a core go in two halves.
template <typename Join, int Count, int Limit = 0, typename Word>
FSC_DEVICE void join_windows(const Word *line, int side, Word *results)
{
    constexpr int edge = Count - 1;
    if constexpr (Count > 4) {
        if (side < edge) {
            constexpr int half = Count / 2;
            join_windows<Join, half, half>(line, side, results);
            join_windows<Join, half, half>(line + half, side, results + half);
            return;
        }
    }
    const Word core = join_core<Join, Limit>(line + edge, side - edge);
    Word ends[edge];
    Word starts[edge];
#pragma unroll
    for (int index = 0; index < edge; index++) {
        ends[index] = line[edge - 1 - index];
        starts[index] = line[side + index];
    }
    scan<Join>(ends);
    scan<Join>(starts);
    results[0] = Join::join(ends[edge - 1], core);
    results[edge] = Join::join(starts[edge - 1], core);
#pragma unroll
    for (int index = 1; index < edge; index++) {
        results[index] = Join::join(Join::join(ends[edge - 1 - index], starts[index - 1]), core);
    }
}

#endif
