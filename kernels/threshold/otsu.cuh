// Otsu's level, chosen by a block of LEVELS threads.
//
// The definition's recurrence goes level by level, and its rounding decides ties. But exact running
// totals give each level's variance at once, and a bound on what that rounding could make of it.
// Nearly always that leaves one level that can be the best, and the recurrence is not needed.
#ifndef FSC_KERNELS_THRESHOLD_OTSU_CUH
#define FSC_KERNELS_THRESHOLD_OTSU_CUH

#include "kernels/common/counting/block_scan.cuh"
#include "kernels/threshold/otsu.h"

// The recurrence starts once the lower class has FLT_EPSILON of the pixels, which is 2^-23.
constexpr int OTSU_START_BITS = 23;

// The pixels at or below a level: their number, and the sum of their levels.
struct LowerClass {
    uint64_t count;
    uint64_t moment;

    FSC_DEVICE void add(int level, uint32_t pixels)
    {
        count += pixels;
        moment += static_cast<uint64_t>(level) * pixels;
    }
};

FSC_DEVICE LowerClass operator+(LowerClass first, LowerClass second)
{
    return {first.count + second.count, first.moment + second.moment};
}

struct Bounds {
    double least;
    double most;
};

// On what the definition takes for the variance at a level, times the square of the pixels' number.
// Each level so far may have added one rounding to the lower class's share, and three to its
// moment. Subtracting those from the whole, and then one mean from the other, magnifies them.
FSC_DEVICE Bounds variance_bounds(int level, LowerClass low, LowerClass all)
{
    const uint64_t high_count = all.count - low.count;
    if (low.count << OTSU_START_BITS < all.count || high_count == 0) {
        return {0, 0};
    }
    const double high_mean = static_cast<double>(all.moment - low.moment) / high_count;
    const double gap = high_mean - static_cast<double>(low.moment) / low.count;
    const double variance = static_cast<double>(low.count) * high_count * gap * gap;
    const float rounding = (level + 8) * static_cast<float>(DBL_EPSILON / 2);
    const double error = 6 * rounding *
                         __fdividef(static_cast<float>(all.count) * static_cast<float>(high_mean),
                                    static_cast<float>(high_count) * static_cast<float>(gap));
    const bool surely_divides = high_count << (OTSU_START_BITS - 1) >= all.count && error < 1;
    return {surely_divides ? variance * (1 - error) * (1 - error) : 0,
            variance * (1 + error) * (1 + error)};
}

// fsc_otsu_level, among the levels below `end`. One thread follows each recurrence, and the others
// do what does not depend on the level before.
FSC_DEVICE int otsu_by_recurrence(const uint32_t *counts, int end, LowerClass all)
{
    __shared__ double shares[LEVELS], reciprocals[LEVELS], means[LEVELS];
    const double unit = 1.0 / static_cast<double>(all.count);
    fsc_otsu_class low = {0, 0}; // the first thread's
    double best_variance = 0;
    int best = 0;
    for (int level = threadIdx.x; level < round_up(end, LEVELS); level += LEVELS) {
        shares[threadIdx.x] = counts[level] * unit;
        means[threadIdx.x] = level * shares[threadIdx.x]; // at first, what it adds to the moment
        __syncthreads();
        double total = low.share;
#pragma unroll 16
        for (int index = 0; threadIdx.x == 0 && index < LEVELS; index++) {
            shares[index] = total += shares[index];
        }
        __syncthreads();
        const double share = shares[threadIdx.x];
        reciprocals[threadIdx.x] = fsc_otsu_divides(share) ? 1 / share : 0;
        __syncthreads();
#pragma unroll 16
        for (int index = 0; threadIdx.x == 0 && index < LEVELS; index++) {
            // Markstein's division: one correction makes the product the rounded quotient.
            const double moment = low.mean * low.share + means[index];
            const double rough = moment * reciprocals[index];
            low.share = shares[index];
            means[index] = low.mean =
                fma(fma(-rough, low.share, moment), reciprocals[index], rough);
        }
        __syncthreads();
        const double variance =
            fsc_otsu_variance({share, means[threadIdx.x]}, static_cast<double>(all.moment) * unit);
        best = variance > best_variance ? level : best;
        best_variance = max(variance, best_variance);
    }
    const bool is_best = best_variance == block_maximum(best_variance);
    return ~block_maximum(is_best ? ~static_cast<uint32_t>(best) : 0U);
}

// `levels` is a multiple of LEVELS, and some count is not 0. Unless the level must be `exact`, the
// result may be another that has the same counted pixels on each side.
FSC_DEVICE int otsu_level(const uint32_t *counts, int levels, bool exact)
{
    __shared__ uint32_t left_out, first, last, least_count, most_count, starts_in_doubt;
    if (threadIdx.x == 0) {
        first = least_count = UINT32_MAX;
        left_out = last = most_count = starts_in_doubt = 0;
    }
    const BinRun run(levels);
    LowerClass own = {};
#pragma unroll 8
    for (int level = run.first; level < run.end; level++) {
        own.add(level, counts[level]);
    }
    const Scanned<LowerClass> scanned = running_total(own);
    const LowerClass all = scanned.total;
    LowerClass before = {scanned.up_to.count - own.count, scanned.up_to.moment - own.moment};

    // The levels before the recurrence starts are missing from its moment. Where the share is just
    // enough, rounding decides, unless the shares are binary fractions.
    LowerClass early = before;
    for (int level = run.first; level < run.end && early.count << OTSU_START_BITS <= all.count;
         level++) {
        early.add(level, counts[level]);
        if (early.count << OTSU_START_BITS < all.count && counts[level] > 0) {
            atomicMax(&left_out, static_cast<uint32_t>(early.moment));
        } else if (early.count << OTSU_START_BITS == all.count && (all.count & (all.count - 1))) {
            atomicOr(&starts_in_doubt, 1U);
        }
    }
    __syncthreads();
    before.moment -= left_out;

    const auto for_each_level = [&](auto visit) {
        LowerClass low = before;
#pragma unroll 2
        for (int level = run.first; level < run.end; level++) {
            low.add(level, counts[level]);
            visit(level, static_cast<uint32_t>(low.count), variance_bounds(level, low, all));
        }
    };
    Bounds highest = {0, 0};
    for_each_level([&](int, uint32_t, Bounds bounds) {
        highest = {max(highest.least, bounds.least), max(highest.most, bounds.most)};
    });
    const double to_beat = block_maximum(highest.least);
    if (highest.most > 0 && highest.most >= to_beat) {
        for_each_level([&](uint32_t level, uint32_t count, Bounds bounds) {
            if (bounds.most >= to_beat) {
                atomicMin(&first, level);
                atomicMax(&last, level);
                atomicMin(&least_count, count);
                atomicMax(&most_count, count);
            }
        });
    }
    __syncthreads();
    if (first == UINT32_MAX && !starts_in_doubt) {
        return 0; // one level has all the pixels, or nearly
    }
    const bool agreed = exact ? first == last : least_count == most_count;
    return agreed && to_beat > 0 && !starts_in_doubt
               ? first
               : otsu_by_recurrence(counts, starts_in_doubt ? levels : last + 1, all);
}

#endif
